// The mock library's versions need `Buffer`.
export function arrayBufferToBase64(buffer) {
  return btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(''));
}

export function base64ToArrayBuffer(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_byte, index) => text.charCodeAt(index)).buffer;
}
