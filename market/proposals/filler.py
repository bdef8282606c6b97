"""Words that say nothing about a paper's subject."""

# No term begins or ends with one of these, and none is listed alone.
GRAMMAR = frozenset(
    """
    a about above across after again against all along also although among an and another any are around as at
    be because been before behind being below between beyond both but by can cannot could despite did do does
    during each either even every for from further had has have here how however i if in into is it its itself
    just less like may might more most much must neither no nor not now of off on once only onto or other our
    out over own per rather s same several should since so some such t than that the their them then there
    these they this those though through throughout thus to too toward towards under until up upon us versus
    very via vs was we were what when where whether which while who whose why will with within without would
    yet you your
    """.split()  # noqa: SIM905 - a list of this length reads better as text
)

# The stock of abstracts and titles in every field, in the singular. No trend begins or ends with one.
STOCK = frozenset(
    """
    accelerating accurate achieve achieving adaptive advance advanced advancing analyzing application applied
    approach art assessing assessment assisted augmented automated aware based benchmarking best better
    bridging building case challenge challenging characterization characterizing class comparative comparison
    complex comprehensive consistent constrained constraining construction dependent detecting discovering
    driven effect effective efficient emerging empirical enabled enabling end enhanced enhancing evaluating
    evidence existence experimental exploring extended fast finding framework free general generalized
    generating good grounded guided ii iii impact implication improved improving induced influence informed
    insight inspired integrated integrating introduction investigating investigation iv learned lesson level
    leveraging lightweight measuring method mitigating modern need new next note novel observed optimal
    optimizing oriented overview paper part performance perspective powered practical predicting preliminary
    preserving probing problem proof property proposed real recent related reliable report result rethinking
    revealing review revisited revisiting robust role scalable simple solving specific study survey systematic
    technique theoretical tool type understanding unified unveiling use using way work
    """.split()  # noqa: SIM905
)

# These make terms ("world model", "high entropy alloy"), but are no subject on their own.
VAGUE = frozenset(
    """
    analysis behavior change condition control data design development different dual dynamic early estimation
    evaluation factor field form function gain generation global high higher human hybrid information
    interaction large limit local long low measure measurement mechanism model modeling modelling multi
    multiple natural near non number open order physical point post pre process quality range rate research
    scale science scientific self semi set short single size small solution space stage state step strategy
    strong structure structured system task term test theory time value weak world
    """.split()  # noqa: SIM905
)
