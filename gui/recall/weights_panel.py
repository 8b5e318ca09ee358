"""The weights as a heat map or as a product term by term; and the way to type one's own."""

from functools import partial

import numpy as np

from attractorlab.core.edits import model_edits
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.typed import parse_matrix
from attractorlab.core.patterns.typed_setting import setting_text
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.frame import has_products
from attractorlab.core.views.solution_figures import weight_histogram
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.stage.random_dialogs import ask_for_weights
from attractorlab.gui.widgets.heat_map import HeatMap
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import button, column, combo, label, let_shrink, offer, row, styled
from attractorlab.gui.widgets.plot import Plot
from attractorlab.gui.widgets.text_dialog import ask_text
from attractorlab.gui.widgets.theme import theme

_PRODUCTS = "xW, term by term"
_HISTOGRAM = "Histogram"
_MOST_PREFILLED = 64 * 64


class WeightsPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.net_changed, session.player.frame_changed)
        self._session = session
        self._view = combo("View of the weights", {}, lambda _: self.redraw())
        let_shrink(self._view)
        self._map, self._caption = HeatMap("Weights"), styled(label(wrap=True), "faint")
        self._type = button("Type a matrix…", self._type_matrix, "Use weights of your own")
        self._random = button("Random…", partial(ask_for_weights, self, session), "Use random weights")
        self._learnt = button(
            "Learnt weights",
            lambda: session.document.edit("Use learnt weights", lambda scene: model_edits.set_weights(scene, None)),
            "Drop the typed weights, and learn from the shelf",
        )
        self._histogram, self._analysis = Plot("Histogram of the weights"), Analysis(self)
        self._counted: object = None
        self._histogram.hide()
        session.solver.released.connect(self.redraw)  # which lets go of the weights, even while it is hidden
        choice, footer = row((self._view, 1), self._type, self._random), row((self._caption, 1), self._learnt)
        self.setLayout(column(choice, (self._map, 1), (self._histogram, 1), footer, margin=4))

    def redraw(self) -> None:
        scene, solver, frame = self._session.scene, self._session.solver, self._session.player.frame
        for each in (self._type, self._random):
            each.setVisible(scene.model_class.takes_weights)
        self._learnt.setVisible(scene.weights is not None)
        built, failed = solver.built, solver.problem and not solver.current
        if built is None or (failed and built.scene.sizes != scene.sizes):
            self._map.show_matrix(None)
            self._show_histogram(None)
            self._caption.setText("There are no weights yet.")
            return
        views = {name: "Matrix W" if name == "W" else name for name in built.progress.weights}
        if len(views) == 1:
            views |= {_PRODUCTS: _PRODUCTS} if has_products(built.net) else {}
            views[_HISTOGRAM] = _HISTOGRAM
        offer(self._view, views)
        view = self._view.currentData()
        self._map.setVisible(view != _HISTOGRAM)
        self._show_histogram(built.net if view == _HISTOGRAM else None)
        if view == _HISTOGRAM:
            self._caption.clear()
        elif view in built.progress.weights:
            picture = built.progress.weights[view]
            if self._map.values is not picture.values:
                names = built.net.memories.names if view.endswith("memory") and picture.strides[1] == 1 else ()
                self._map.show_matrix(picture.values, picture.strides, columns=names, whole=built.net.blocks[view])
            caption = f"Each weight leads from its row to its column. {picture.sampling}".strip()
            self._caption.setText("These are the last good weights." if failed else caption)
        elif frame and frame.products is not None and frame.solution.net is built.net:
            self._map.show_matrix(frame.products, rows=[*map(str, range(1, len(frame.products))), "Σ"])
            self._caption.setText("Each cell is x_i × w_ij, and the last row is their sum.")
        self._caption.setVisible(bool(self._caption.text()))

    def _show_histogram(self, net: Model | None) -> None:
        self._histogram.setVisible(net is not None)
        if net is None:
            self._analysis.drop()
        elif self._counted != (net, theme()):
            self._analysis.ask(net, partial(weight_histogram, net), self._histogram.show_chart)
        self._counted = net, theme()

    def _type_matrix(self) -> None:
        document, built = self._session.document, self._session.solver.current
        sizes = document.scene.sizes
        text = ""
        if sizes[0] * sizes[-1] <= _MOST_PREFILLED:
            matrix = built.net.weights if built else np.zeros((sizes[0], sizes[-1]))
            text = "\n".join(setting_text(tuple(line)) for line in matrix.tolist())

        def typed_in(scene: Scene, typed: str) -> Scene:
            if built and text:
                return model_edits.alter_weights(scene, built.net, parse_matrix(typed))
            return model_edits.set_weights(scene, parse_matrix(typed))

        def submit(typed: str) -> None:
            document.edit("Type a matrix", partial(typed_in, typed=typed))

        prompt = (
            "A row for each sending unit, such as 0 1; -1 0. With an empty shelf, the grid takes the matrix's size."
        )
        if built and text and built.net.thresholds.any():
            prompt += " The thresholds stay as they are. Change them under More settings."
        ask_text(self, "Type a matrix", prompt, submit, text, lines=True)
