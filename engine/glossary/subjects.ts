/** University mathematics, one concept to a line: `English | spellings = 中文|写法`. A model wrote it, subject by subject. */
import applied from './subjects/applied';
import calculus from './subjects/calculus';
import categories from './subjects/categories';
import combinatorics from './subjects/combinatorics';
import complexAnalysis from './subjects/complex-analysis';
import differentialEquations from './subjects/differential-equations';
import functionalAnalysis from './subjects/functional-analysis';
import general from './subjects/general';
import geometry from './subjects/geometry';
import groups from './subjects/groups';
import linearAlgebra from './subjects/linear-algebra';
import logicAndSets from './subjects/logic-and-sets';
import names from './subjects/names';
import numberTheory from './subjects/number-theory';
import probability from './subjects/probability';
import realAnalysis from './subjects/real-analysis';
import ringsAndFields from './subjects/rings-and-fields';
import statistics from './subjects/statistics';
import topology from './subjects/topology';

export const SUBJECTS = [
  applied,
  calculus,
  categories,
  combinatorics,
  complexAnalysis,
  differentialEquations,
  functionalAnalysis,
  general,
  geometry,
  groups,
  linearAlgebra,
  logicAndSets,
  names,
  numberTheory,
  probability,
  realAnalysis,
  ringsAndFields,
  statistics,
  topology,
];
