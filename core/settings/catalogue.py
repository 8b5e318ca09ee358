"""The conventions that several models share, and the settings of a run. Models and rules declare their own."""

from attractorlab.core.settings.kinds import Choice, Flag, Number, Numbers

CODING = Choice(
    "coding",
    "Coding",
    "Bipolar units are +1 or −1, and 0 in a cue means unknown. Binary units are 1 or 0.",
    automatic="from the patterns",
    options={"bipolar": "Bipolar (±1)", "binary": "Binary (0/1)"},
)
TIE = Choice(
    "tie",
    "On a tie",
    "What a unit does when its net input equals its threshold exactly.",
    rare=True,
    options={"keep": "Keep its value", "on": "Turn on", "off": "Turn off", "zero": "Output 0"},
)
DIAGONAL = Choice(
    "diagonal",
    "Diagonal",
    "Whether a unit's weight to itself is set to zero or kept as learnt.",
    rare=True,
    options={"zero": "Zero", "keep": "Keep"},
)
SCALE = Choice(
    "scale",
    "Scale",
    "The factor on a sum of outer products. It scales neither the thresholds nor a held cue.",
    rare=True,
    options={"1": "1", "1/n": "1/n", "1/P": "1/P"},
)
THRESHOLD = Numbers(
    "threshold",
    "Threshold θ",
    "One number, or one for each unit. Left empty it is 0, unless the rule needs its own level.",
    rare=True,
    automatic="automatic",
)
ENERGY_FORM = Choice(
    "energy_form",
    "Energy",
    "Half is −½ Σ y w y − Σ x y + Σ θ y. Full doubles all of it.",
    rare=True,
    options={"half": "Half", "full": "Full"},
)
GAIN = Number(
    "gain",
    "Gain",
    "The steepness of the sigmoid. Left empty it suits the coding.",
    automatic="automatic",
    low=1e-6,
    high=1e6,
)
SEED = Number(
    "seed", "Seed", "The same seed gives the same random draws.", rare=True, low=0, high=2**64 - 1, whole=True
)

SCHEDULE = Choice(
    "schedule",
    "Schedule",
    "Which unit updates next.",
    options={
        "random": "Random unit",
        "shuffled": "Shuffled sweeps",
        "sequential": "Row by row",
        "sync": "Synchronous",
        "manual": "Unit I click",
    },
)
TRIAL = Number("trial", "Trial", "Which of a seed's runs this is.", low=0, high=2**62, whole=True)
MAX_STEPS = Number(
    "max_steps",
    "Most steps",
    "A run that has not settled stops here.",
    rare=True,
    automatic="1,000 sweeps",
    low=0,
    high=10**12,
    whole=True,
)
HOLD_CUE = Flag("hold_cue", "Hold the cue", "Add the cue to every net input, as an external input x.", rare=True)
ONE_PASS = Flag("one_pass", "One pass", "Stop after one sweep, instead of feeding the output back.", rare=True)
TEMPERATURE = Number(
    "temperature",
    "Temperature",
    "Above 0, a unit turns on with a probability that rises with its net input. T is in the units of the weights.",
    rare=True,
    low=0,
)
COOLED_TO = Number(
    "cooled_to",
    "Cool to",
    "Anneal: the temperature falls to this over the run. At 0 the run can then settle.",
    rare=True,
    automatic="no cooling",
    low=0,
)
RUN_SETTINGS = (HOLD_CUE, ONE_PASS, MAX_STEPS, TEMPERATURE, COOLED_TO)
