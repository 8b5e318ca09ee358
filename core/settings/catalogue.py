"""Every setting of a model or a run. Defaults differ by model, and stand in the models' signatures."""

from attractorlab.core.settings.kinds import Choice, Flag, Number, Numbers, Setting

CODING = Choice(
    "coding",
    "Coding",
    "Bipolar units are +1 or −1, and 0 in a cue means unknown. Binary units are 1 or 0.",
    automatic="from the patterns",
    options={"bipolar": "Bipolar (±1)", "binary": "Binary (0/1)"},
)
RULE = Choice("rule", "Rule", "How the weights are learnt from the memories.", options={})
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
UNITS = Choice(
    "units",
    "Units",
    "Threshold units are on or off. Sigmoid units take grey levels.",
    options={"threshold": "Threshold", "sigmoid": "Sigmoid"},
)
GAIN = Number(
    "gain",
    "Gain",
    "The steepness of the sigmoid. Left empty it suits the coding.",
    automatic="automatic",
    low=1e-6,
    high=1e6,
)
ACTIVATION = Choice(
    "activation",
    "Sigmoid",
    "tanh(gain × u), or Hopfield's (2/π) atan(π × gain × u / 2).",
    rare=True,
    options={"tanh": "tanh", "arctan": "Arctangent"},
)
TIME_STEP = Number(
    "time_step", "Time a step", "How much time one step covers, in units of τ.", rare=True, low=1e-6, high=10
)
ETA = Number("eta", "Feedback η", "The share of the net input that each step adds to the state.", low=1e-6, high=1000)
INTERACTION = Choice(
    "interaction",
    "Function F",
    "The energy is −Σ F(s·y), over the memories s.",
    options={"polynomial": "Polynomial", "exponential": "Exponential"},
)
POWER = Number(
    "power", "Power", "F(m) = m to this power. 2 gives the Hopfield net.", automatic="3", low=2, high=10**6, whole=True
)
BETA = Number(
    "beta", "Sharpness β", "The larger it is, the more the nearest memory outweighs the rest.", low=1e-9, high=1e9
)
SIMILARITY = Choice(
    "similarity",
    "Similarity",
    "The dot product s·y, or that less ½‖s‖², which ranks grey memories by distance. For ±1 they are the same.",
    rare=True,
    options={"distance": "Distance", "dot": "Dot product"},
)
QUEENS = Number(
    "queens", "Queens", "The side of the board, and the number of queens to place.", low=4, high=40, whole=True
)
CONSTANTS = Choice(
    "constants",
    "Constants",
    "The defaults raise the gain slowly and nearly always give a tour. Those of 1985 often fail.",
    options={"annealed": "Rising gain", "1985": "As in 1985"},
)
HIDDEN = Numbers(
    "hidden",
    "Hidden units",
    "The size of each hidden layer, such as 16, or 24 12 for two layers.",
    automatic="automatic",
    low=1,
    high=8192,
    whole=True,
)
RATE = Number(
    "rate",
    "Learning rate",
    "The size of each weight change. Left empty it follows from the patterns.",
    rare=True,
    automatic="automatic",
    low=1e-12,
)
EPOCHS = Number(
    "epochs",
    "Most epochs",
    "Training gives up after this many passes through the memories.",
    rare=True,
    automatic="automatic",
    low=1,
    high=10**7,
    whole=True,
)
MARGIN = Number(
    "margin",
    "Margin",
    "Training goes on until every net input is this far on the right side.",
    rare=True,
    automatic="automatic",
    low=0,
    high=1000,
)
SEED = Number(
    "seed", "Seed", "The same seed gives the same random draws.", rare=True, low=0, high=2**64 - 1, whole=True
)
STOP_AFTER = Number(
    "stop_after",
    "Stop after",
    "Use the weights as they are after this many patterns have been presented.",
    automatic="the end",
    low=0,
    whole=True,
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

MODEL_SETTINGS: dict[str, Setting] = {
    setting.name: setting
    for setting in (
        RULE, UNITS, GAIN, ETA, HIDDEN, INTERACTION, POWER, BETA, QUEENS, CONSTANTS, CODING, ACTIVATION, TIME_STEP,
        SIMILARITY, TIE, DIAGONAL, SCALE, THRESHOLD, ENERGY_FORM, RATE, EPOCHS, MARGIN, SEED,
    )
}  # fmt: skip
