/**
 * Each entry holds sides that exclude one another, parted by `|`; the words of one side say much the same.
 *  Regular inflections need no entry.
 */

/** Scales, on which two reversals cancel: "a higher price lowers demand" is "a lower price raises demand". */
export const SCALES = `
increase rise raise grow more high greater large big gain boost expand double up upward | decrease fall drop reduce lower less fewer low small shrink decline diminish lose contract halve down downward
long lengthen tall | short shorten; fast quick rapid accelerate | slow decelerate; hot warm heated | cold cool; heavy | lighter lightest lightweight;
strong strengthen | weak weaken; thick | thin; wide broad widen dilate | narrow constrict; deep | shallow; loud | quiet soft; hard harden | soft soften;
bright brighten lighter | dim dark darken; tight tighten | loose loosen; near close closer nearer | far farther further distant; easy simple | difficult hard complex;
expensive costly | cheap; rich wealthy | poor; good better best | bad worse worst; most maximum maximal maximise maximize max | least fewest minimum minimal minimise minimize min;
many | few; wet moist humid | dry arid; rough | smooth; steep | gentle flat; early | late; appreciate | depreciate`;

export const CONTRASTS = `
yes | no; true correct | false wrong; always | sometimes; same identical equal alike similar | different differ opposite;
new newest recent latest young last | old oldest earliest; first | last final; before precede prior | after follow; begin start beginning | end finish stop;
top | bottom; above over | below under beneath; front head | back rear tail; left | right; inside inner internal interior | outside outer external exterior;
north northern | south southern | east eastern | west western; forward | backward; toward towards | away; horizontal | vertical; clockwise | anticlockwise counterclockwise;
open | closed close shut; full | empty; present presence | absent absence; enter | leave exit; push | pull; push | pop; add insert addition | remove delete removal;
give donate send emit release | receive accept absorb; accept | reject refuse; allow permit enable | prevent forbid block prohibit ban disable; win victory | lose;
succeed success | fail failure; create build | destroy; join unite combine merge | split divide separate; connect attach touch | separate detach disconnect;
attract attraction stick | repel repulsion; positive | negative | neutral; advantage benefit | drawback disadvantage; safe harmless | dangerous harmful; natural | artificial synthetic;
permanent | temporary; constant fixed | variable; alive live living | dead die; day daytime | night; morning | afternoon evening; summer | winter; sunrise | sunset; male masculine | female feminine;
black | white; red | blue | green | yellow; rare | common; support favour favor | oppose; friend ally | enemy; war | peace; attack offensive | defend defensive; majority | minority;
urban | rural; ancient | modern; democracy democratic | dictatorship autocracy | monarchy; capitalism capitalist | communism communist; liberal | conservative; allies allied | axis;
bc bce | ad ce; immigration immigrant | emigration emigrant; federal | unitary; guilty | innocent; plaintiff | defendant; optimistic | pessimistic; subjective | objective;
buy purchase buyer | sell seller; supply | demand; profit | loss; surplus | deficit shortage; asset | liability; credit creditor | debit debtor; lend | borrow; save | spend;
inflation | deflation; boom | recession; producer | consumer | decomposer; fiscal | monetary; substitute | complement; expansionary | contractionary; progressive | regressive; gross | net;
solid | liquid | gas gaseous vapour vapor; melt | freeze solidify; evaporate evaporation boil | condense condensation; float | sink; acid acidic | base basic alkali alkaline | neutral;
oxidation oxidise oxidize | reduction reduce; anode | cathode; anion | cation; proton | neutron | electron; ionic | covalent | metallic; reactant | product; solute | solvent; dilute | concentrated;
conductor conduct | insulator insulate; series | parallel; parallel | perpendicular; kinetic | potential; fission | fusion; reflect reflection | refract refraction | absorb absorption;
concave | convex; transparent | opaque; transverse | longitudinal; scalar | vector; compress compression | stretch tension rarefaction; converge convergent | diverge divergent;
conduction | convection | radiation; physical | chemical; erosion erode | deposition deposit; igneous | sedimentary | metamorphic; waxing | waning; solar | lunar; latitude | longitude;
mitosis | meiosis; dominant | recessive; haploid | diploid; artery arterial | vein venous; atrium | ventricle; xylem | phloem; predator | prey; herbivore | carnivore | omnivore;
genotype | phenotype; transcription | translation; dna | rna; active | passive; stimulate activate promote excite | inhibit suppress; contract contraction | relax relaxation; sensory | motor;
systole systolic | diastole diastolic; afferent | efferent; anterior | posterior; dorsal | ventral; proximal | distal; benign | malignant; acute | chronic; acute | obtuse; insulin | glucagon;
odd | even; prime | composite; numerator | denominator; mean | median | mode; sum | difference | product | quotient; add addition plus | subtract subtraction minus | multiply multiplication | divide division;
sine sin | cosine cos | tangent tan; radius | diameter | circumference; area | perimeter | volume; union | intersection; discrete | continuous; row | column; derivative differentiate | integral integrate;
linear | quadratic | exponential | logarithmic; direct directly | inverse inversely; ascending ascend | descending descend; domain | range;
fifo lilo | lifo filo; stack | queue; stack | heap; static | dynamic; local | global; public | private | protected; parent ancestor | child descendant; root | leaf; read | write; client | server;
hardware | software; analog analogue | digital; compile compiler | interpret interpreter; iterative iteration | recursive recursion; breadth | depth; source | destination; sender | receiver;
singular | plural; past | future; simile | metaphor; noun | verb | adjective | adverb; major | minor; comedy | tragedy; abstract | concrete; qualitative | quantitative;
< <= | > >=; < | <=; > | >=; = == | !=; + | - | * | /; ++ | --; += | -=; && | ||; << | >>; ∪ | ∩`;

/** Beginnings that exclude one another on the same root, as in endothermic and exothermic. */
export const CONTRASTING_PREFIXES = `
endo | exo ecto; hypo | hyper | iso; homo | hetero; auto | hetero; intra | inter | extra; intro | extro; pre | post; micro | macro; sub | super; over | under; up | down;
in im | ex; in | out; en in con | de; mono uni | bi di | tri | poly multi; pro | eu; pro | anti; ana | cata; ab | ad; milli | centi | kilo | mega | giga | micro | nano`;

export const CONTRASTING_SUFFIXES = "ful | less; philic | phobic; petal | fugal";

/** Words that only look like the negation of another. */
export const FALSE_NEGATIONS = `inflammable invaluable inside input intake income inform information increase indeed inland inborn
  import impart impact impress imprint implant improve impulse implode impose inward insight instance install instead intend
  intense intension invest invent inverse infield inflow inhabit inquest incoming incline incorporate induct ingrain
  display discover discuss disease dissolve dissolution dispose disposition distance distribute distress dismiss disclose
  dispatch discount discourse disrupt until unless under unite union unit uniform universe unique unravel`;
