import { expect, it } from 'vitest';
import { boundaryHits } from '../../engine/recall/boundary';

it.each([
  ['Not for periodic chains', 'periodic chains'],
  ['does not apply to periodic chains', 'a periodic chain'],
  ['when the chain is periodic', 'a periodic chain'],
  ['real or complex matrices', 'a real matrix'],
  ['heavy tails (e.g. Cauchy)', 'the Cauchy law'],
  ['f is not integrable', "f isn't integrable"],
  ['矩阵不可逆', '不可逆矩阵'],
  ['矩阵不可逆时不要用', '矩阵是不可逆的'],
  ['环', '交换环上的理想'],
])('%j rules out %j', (boundary, query) => expect(boundaryHits(boundary, query)).toHaveLength(1));

it.each([
  ['heavy tails (e.g. Cauchy)', 'subsequences, e.g. Borel-Cantelli'],
  ['real or complex matrices', 'real numbers'],
  ['finite groups', 'infinite groups acting on finite sets'],
  ['not integrable', 'integrable but not bounded'],
  ['$p < 1$', 'is 1 < p'],
  ['异或运算', '加法运算'],
  ['矩阵不可逆', '可逆矩阵不唯一'],
  ['环', '循环群'],
])('%j leaves %j alone', (boundary, query) => expect(boundaryHits(boundary, query)).toEqual([]));
