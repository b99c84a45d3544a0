/** Lets a symbol, its LaTeX command and its name meet. */

export interface MathSymbol {
  /** One spelling for all the ways to write it. */
  id: string;
  words: string[];
}

// Each row: the spellings, then the name in words, where people search by one.
const TABLE = `
sum ∑=sum; prod ∏=product; coprod amalg ∐=coproduct; int iint iiint ∫ ∬ ∭=integral; oint ∮=contour integral;
lim=limit; limsup varlimsup=limsup limit superior; liminf varliminf=liminf limit inferior; sup=supremum;
inf=infimum; max=maximum; min=minimum; colim varinjlim=colimit; varprojlim=inverse limit; infty ∞=infinity;
partial ∂=partial; nabla ∇=nabla gradient; sqrt √=square root; binom dbinom choose=binomial;
otimes bigotimes ⊗=tensor product; oplus bigoplus ⊕=direct sum; cup bigcup ∪ ⋃=union;
cap bigcap ∩ ⋂=intersection; sqcup bigsqcup ⊔=disjoint union; emptyset varnothing ∅=empty set;
subseteq subset ⊂ ⊆=subset; supseteq supset ⊃ ⊇=superset; wedge bigwedge land ∧=wedge; perp ⊥=orthogonal;
cong ≅=isomorphic; ker Ker=kernel; coker Coker=cokernel; det=determinant; dim=dimension; deg=degree;
tr Tr=trace; Spec=spec spectrum; Aut=automorphism; Gal=galois; Var=variance; Cov=covariance; sin=sine sin;
cos=cosine cos; tan=tangent tan; log ln=logarithm log; exp=exponential; mod bmod pmod=modulo; aleph ℵ=aleph;
hookrightarrow ↪=injective; twoheadrightarrow ↠=surjective; forall ∀; exists ∃; in ∈; notin ∉;
to rightarrow longrightarrow xrightarrow →; leftarrow ←; mapsto longmapsto ↦; implies Rightarrow Longrightarrow ⇒;
iff Leftrightarrow Longleftrightarrow ⇔; le leq leqslant ≤ ⩽; ge geq geqslant ≥ ⩾; ne neq ≠; approx ≈; equiv ≡;
sim ∼; simeq ≃; times ×; cdot · ⋅; circ ∘; pm ±; setminus ∖; langle ⟨; rangle ⟩; leadsto ⇝; neg lnot ¬;
frac dfrac tfrac; dots ldots cdots …; bar overline; hat widehat; tilde widetilde; vee lor ∨; colon :;
| mid vert lvert rvert; Vert lVert rVert ‖; - −; prime ' ′; ast *; coloneqq ≔;
alpha α=alpha; beta β=beta; gamma Gamma γ Γ=gamma; delta Delta δ Δ=delta; epsilon varepsilon ε ϵ=epsilon;
zeta ζ=zeta; eta η=eta; theta vartheta Theta θ ϑ Θ=theta; iota ι=iota; kappa κ=kappa; lambda Lambda λ Λ=lambda;
mu μ µ=mu; nu ν=nu; xi Xi ξ Ξ=xi; pi Pi π Π=pi; rho varrho ρ=rho; sigma Sigma σ Σ=sigma; tau τ=tau;
phi varphi Phi φ ϕ Φ=phi; chi χ=chi; psi Psi ψ Ψ=psi; omega Omega ω Ω=omega`;

/** By command name or character. */
export const SYMBOLS = new Map<string, MathSymbol>(
  TABLE.split(';').flatMap((row) => {
    const [spellings = [], words = []] = row.split('=').map((side) => side.trim().split(' '));
    return spellings.map((spelling) => [spelling, { id: spellings[0]!, words }] as const);
  }),
);

/** Commands that only change how a formula looks. */
export const FORMATTING = new Set(
  `left right l r big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr middle quad qquad displaystyle textstyle
  limits nolimits mathbb mathbf mathcal mathfrak mathscr mathsf mathit mathrm mathtt mathop boldsymbol bm bf rm
  cal it text textrm textit textbf texttt mbox operatorname underline underbrace overbrace overset underset
  stackrel substack nonumber notag hline xymatrix ar boxed`.split(/\s+/),
);
