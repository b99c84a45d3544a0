export const noticeHistory = [];

export class Notice {
  constructor(message, duration = 5000) {
    const stack = document.querySelector('.notice-container') ?? document.body.createDiv('notice-container');
    this.containerEl = stack.createDiv('notice');
    this.messageEl = this.noticeEl = this.containerEl.createDiv('notice-message');
    this.containerEl.addEventListener('click', () => this.hide());
    this.setMessage(message);
    noticeHistory.push(this);
    if (duration > 0) setTimeout(() => this.hide(), duration);
  }

  setMessage(message) {
    this.messageEl.replaceChildren(message);
    return this;
  }

  hide() {
    this.containerEl.remove();
  }
}
