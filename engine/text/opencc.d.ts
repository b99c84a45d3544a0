declare module 'opencc-js/dict/TSCharacters' {
  /** Pairs of a traditional character and its simplified form, as in `測 测|數 数`. */
  const pairs: string;
  export default pairs;
}
