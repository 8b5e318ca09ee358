import tomllib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attractorlab.core.cli import main
from attractorlab.core.exercises.exercise import read_exercise
from attractorlab.core.exercises.tokens import LineError
from attractorlab.core.exercises.vocabulary import with_setting
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.typesetting.text import as_text
from attractorlab.core.typesetting.worked_solution import WorkedSolution
from attractorlab.core.views.cue_table import derivation_of, run_all_cues
from attractorlab.core.views.exercise_preview import preview
from support import ROOT
from support.problems import WORKED_EXAMPLES


def net_of(text):
    return build_net(read_exercise(text).scene)


def solved(text):
    scene = read_exercise(text).scene
    return WorkedSolution(derivation_of(scene, build_net(scene))).text()


@pytest.mark.parametrize("number", WORKED_EXAMPLES)
def test_a_worked_example_is_solved_as_it_is_printed(number):
    problem, lines = WORKED_EXAMPLES[number]
    text = solved(problem)
    assert [line for line in lines if line not in text] == []


@pytest.mark.parametrize("problem", tomllib.loads((ROOT / "resources" / "problems.toml").read_text("utf-8")).values())
def test_each_sample_is_read_whole(problem):
    assert (read_exercise(problem).remarks, "Verdict" in solved(problem)) == ((), True)


@pytest.mark.parametrize(
    "text",
    [
        "1 0 0 0 : 1 0\n0 0 1 1 : 0 1",
        "1 0 0 0 : 1 0, 0 0 1 1 : 0 1",
        "1000->10;0011->01",
        "(1, 0, 0, 0) → (1, 0)\r\n(0, 0, 1, 1) → (0, 1)\r\n",
        "1\t0\t0\t0 | 1\t0\n\n0\t0\t1\t1 | 0\t1",
        "1. 1 0 0 0 => 1 0\n2. 0 0 1 1 => 0 1",
        "s(1) = (1, 0, 0, 0)   t(1) = (1, 0)\ns(2) = (0, 0, 1, 1)   t(2) = (0, 1)",
        "1st s (1, 0, 0, 0) t (1, 0)\n2nd s (0, 0, 1, 1) t (0, 1)",
        "{p1 = [1; 0; 0; 0], t1 = [1; 0]}, {p2 = [0 0 1 1]', t2 = [0 1]^T}",
        "x₁ = 1000\nx₂ = 0011\ny₁ = 10\ny₂ = 01",
        "Inputs:\n1 0 0 0\n0 0 1 1\nTargets:\n1 0\n0 1",
        "[1 0 0 0; 0 0 1 1] -> [1 0; 0 1]  % as in MATLAB",
        "inputs = np.array([[1., 0., 0., 0.],\n [0., 0., 1., 1.]])\ntargets = [[1, 0], [0, 1]]",
        "Exercise 3.1. Store the 2 pairs (1,0,0,0):(1,0) and (0,0,1,1):(0,1) in a net with 4 units.",
    ],
)
def test_pairs_in_the_forms_that_books_print(text):
    net = net_of(text)
    assert (net.key, net.memories.states.tolist()) == ("heteroassociator", [[1, 0, 0, 0, 1, 0], [0, 0, 1, 1, 0, 1]])


@pytest.mark.parametrize(
    "text",
    [
        "W = [0 1 -2; 1 0 1; -2 1 0], θ = (0, 0.5, 0), cue (1, -1, 1)",
        "weights:\n0 1 −2\n1 0 1\n−2 1 0\n\nthresholds 0 1/2 0\n1 -1 1",
        "The weight matrix is\nW = ½ [[0, 2, -4], [2, 0, 2], [-4, 2, 0]]\ntheta: 0, .5, 0\nx0 = +-+",
        "W =\n⎡ 0 1 -2 ⎤\n⎢ 1 0 1 ⎥\n⎣ -2 1 0 ⎦\nθ = 0 0.5 0\nInput: 1 -1 1",
    ],
)
def test_a_matrix_with_thresholds(text):
    scene = read_exercise(text).scene
    net = build_net(scene)
    assert (net.weights.tolist(), net.thresholds.tolist()) == ([[0, 1, -2], [1, 0, 1], [-2, 1, 0]], [0, 0.5, 0])
    assert (scene.cues[0].tolist(), scene.shelf) == ([1, -1, 1], ())


def test_names_are_kept():
    net = net_of('ξ1 = 1 1 -1\nletter T: 1 -1 1\nB 1 1 1\n"50% <b> #1": -1 1 1\n-1 -1 1')
    assert net.memories.names == ("ξ1", "letter T", "B", "50% <b> #1", "A")


def test_hagans_linear_associator_and_two_codings():
    linear = net_of("inputs (.5, −.5, .5, −.5) and (.5, .5, −.5, −.5), targets (1, −1) and (1, 1)")
    assert (linear.units, linear.weights.tolist()) == ("linear", [[1, 0], [0, 1], [0, -1], [-1, 0]])
    assert net_of("1 0 : 1 -1\n1 1 : -1 -1").weights.tolist() == [[0, -2], [-1, -1]]
    assert net_of("1 -1 : 1 0\n1 1 : 0 1").weights.tolist() == [[1, 1], [-1, 1]]


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("Do not set the diagonal terms to zero.", "diagonal", "keep"),
        ("an autoassociative net with no self-connections", "diagonal", "zero"),
        ("a Hopfield autoassociative net", "tie", "keep"),
        ("Use the delta rule, with a learning rate of 0.1", "rate", 0.1),
        ("KTH", "energy_form", "full"),
        ("course: epfl\ntie: off", "tie", "off"),
        ("zero diagonal\ndiagonal: keep", "diagonal", "keep"),
    ],
)
def test_words_set_conventions(words, name, value):
    assert net_of(f"{words}\n1 1 -1").values[name] == value


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1 1 -1\n\n1 -1\n1 1 1", 3, "has 2 values, but .1, 1, −1. on line 1 has 3"),
        ("1 1 0 0\n1 0 O 1", 2, "belongs to no vector"),
        ("[1 1 0 0\n 1 0 O 1]", 2, "'O' is not a number"),
        ("1 1 -1\n(1, 1, 1", 2, "never closed"),
        ("1\n-1\n1", 1, "belongs to no vector"),
        ("1 1 - 1", 1, "stands apart"),
        ("1 1 1\n1/√2 (1, 1)", 2, "cannot be read"),
        ("01101 10101", 1, "one vector or 2"),
        ("1 1 -1\n1 0 -1", 2, "net is bipolar"),
        ("0 2\n2 0", 1, "write W ="),
        ("1 1 0\ncue 1 -1 0", 2, "outside binary coding"),
        ("1 1 0\ncue 1 1", 2, "the net takes 3"),
        ("1 ? 1", 1, "only a cue"),
        ("1 0 : 1\n0 1", 2, "no target"),
        ("1 0 :\n0 1", 1, "no vector follows"),
        ("Hopfield\n1 0 : 1", 2, "single patterns"),
        ("BAM\n1 0 ↔ 1 -1", 2, "one coding"),
        ("1 0 : 1 0\n? -> 1 0", 2, "only a BAM"),
        ("W = [0 1; 1 0]\ncue 1 0", 2, "binary or bipolar"),
        ("W =\n0 1\n1 0 1\n1 1", 3, "same number"),
        ("1 0 1 : 1 0\nW = [1 0 1; 0 1 0]", 2, "transposes"),
        ("1 1 -1\ntie: maybe", 2, "keep, on, off or zero"),
        ("1 1 -1\ntie: on\ntie: off", 3, "than line 2"),
        ("1 1 -1\nθ = 1 2", 2, "2 thresholds"),
        ("1 1 -1\norder 1 5", 2, "units are 1 to 3"),
        ("1 1 -1\nnoise: 4 bits", 2, "up to 3 bits"),
        ("W = [0 1; 1 0]\nnoise: 1 bit", 2, "no cue to add this noise to"),
        ("1 1 -1\nLeave the diagonal alone", 2, "diagonal: keep"),
    ],
)
def test_a_fault_is_named_at_its_line(text, line, cause):
    with pytest.raises(LineError, match=f"^Line {line}: .*{cause}") as caught:
        read_exercise(text)
    assert caught.value.line == line


def test_what_has_no_effect_is_remarked_on_in_the_preview():
    exercise = read_exercise("Discuss: 1 0 ↔ 1 0 please\ndiagonal: keep\n? ↔ 01")
    text = as_text(preview(exercise.scene, exercise.remarks))
    assert all(
        words in text for words in ("BAM: 2 + 2 units, binary", "no use for the diagonal", "please", "? ↔ (0, 1)")
    )


@pytest.mark.parametrize(("noise", "flipped"), [("3 bits", 3), ("25%", 2), ("0.5", 4), ("0 bits", 0)])
def test_noise_flips_so_many_bits_of_each_pattern(noise, flipped):
    scene = read_exercise(f"++++----, ++--++--\nnoise: {noise}").scene
    gaps = [
        np.count_nonzero(cue.sides[0] != memory.sides[0])
        for cue, memory in zip(scene.cue_list, scene.shelf, strict=True)
    ]
    assert gaps == [flipped] * 2


def test_a_line_for_a_setting_replaces_the_last():
    text = with_setting(with_setting("1 1 -1\nTie = on\ncue 1 1 1", "tie", "off"), "one_pass", True)
    assert text == "1 1 -1\ncue 1 1 1\ntie: off\none pass: yes\n"
    assert with_setting(text, "one_pass", None) == "1 1 -1\ncue 1 1 1\ntie: off\n"


def test_a_row_of_the_table_is_the_run_of_its_cue():
    scene = read_exercise("(1,1,1,-1)\ncues (-1,-1,1,-1), (1,0,0,0)\nseed: 5").scene
    net = build_net(scene)
    first, second = (result.row for result in run_all_cues(scene, net))
    assert (first[-1], first[3]) == (build_run(scene, net).verdict, build_run(scene, net).steps)
    assert second[:3] == ("cue 2", "(1, 0, 0, 0)", "(1, 1, 1, −1)")
    assert second[4] == -6


PIECES = (
    "1 0 -1 .5 10 2 ( ) [ ] , ; : = → ↔ ? \n \n + - ' \" # W θ cue order targets s t BAM linear binary noise tie: bits"
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", "1 -1 1", "(1, 0)"]), max_size=14))
def test_any_text_is_solved_or_refused_in_words(pieces):
    try:
        assert "Conventions" in solved(" ".join(pieces))
    except ValueError as error:
        assert str(error).endswith(".")  # noqa: PT017


def test_the_command_writes_a_solution_a_question_and_a_table(tmp_path, capsysbinary):
    problem = tmp_path / "problem.txt"
    problem.write_text(WORKED_EXAMPLES[1][0], "utf-16")
    assert main(["solve", str(problem)]) == 0
    assert capsysbinary.readouterr().out.decode() == solved(WORKED_EXAMPLES[1][0])
    assert main(["solve", str(problem), "--table"]) == 0
    assert b'cue 3,"(0, 1, 1, 0)","(1, 1)",1,,' in capsysbinary.readouterr().out
    arguments = ["solve", str(problem), "--question", "--output", str(tmp_path / "q.tex")]
    assert (main(arguments), main(arguments)) == (0, 1)
    assert "Tasks" in (tmp_path / "q.tex").read_text()
    problem.write_text("1 1\n1 1 1")
    assert main(["solve", str(problem)]) == 1
    assert b"problem.txt" in (error := capsysbinary.readouterr().err)
    assert b"ine 2" in error
