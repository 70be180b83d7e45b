//! What the scripts in `www/classroom` may ask of a diagram. `www/classroom/diagram.js` has the shape of each answer.
//!
//! Links, tasks and downloads are mostly text, and JavaScript reads and writes that at no cost to the first page.

use std::rc::Rc;

use js_sys::{Array, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::diagram_view::{ControlTarget, DiagramView};
use crate::diagram::control::ControlKind;

#[wasm_bindgen]
pub struct Port(Rc<DiagramView>);

/// Makes the port the figure's property `port`.
pub fn attach(diagram: &Rc<DiagramView>, figure: &HtmlElement) {
    _ = Reflect::set(figure, &"port".into(), &Port(Rc::clone(diagram)).into());
}

fn row(cells: &[JsValue]) -> Array {
    cells.iter().collect()
}

fn numbers(values: &[f32]) -> JsValue {
    js_sys::Float32Array::from(values).into()
}

#[wasm_bindgen]
impl Port {
    /// A row for each control that a link holds: its index, label, kind and value, and its options or its unit.
    pub fn controls(&self) -> Array {
        let rows = Array::new();
        for (index, (_, control)) in self.0.controls.iter().enumerate() {
            let control = control.read_untracked();
            let position = control.position as f64;
            let (kind, value, more) = match &control.kind {
                _ if !control.is_linked => continue,
                ControlKind::Choice { options } => {
                    ("choice", position, options.iter().map(JsValue::from).collect::<Array>().into())
                }
                ControlKind::Slider(scale) => ("slider", scale.value, scale.unit.into()),
                _ => ("switch", position, JsValue::UNDEFINED),
            };
            rows.push(&row(&[(index as f64).into(), control.label.into(), kind.into(), value.into(), more]));
        }
        rows
    }

    /// Gives one of those controls the nearest value that it can have, and makes no sound.
    pub fn enter(&self, index: usize, value: f64) {
        let view = &self.0;
        let Some(&(target, control)) = view.controls.get(index) else { return };
        let control = control.get_untracked();
        let (position, exact) = match &control.kind {
            ControlKind::Slider(scale) => scale.nearest(value),
            ControlKind::Choice { options } => ((value as usize).min(options.len() - 1), 0.0),
            _ => (usize::from(value > 0.0), 0.0),
        };
        match (target, control.kind) {
            (ControlTarget::Diagram(index), ControlKind::Slider(scale)) => {
                if exact != scale.value {
                    view.note_setting(index);
                    view.update(|diagram, context| diagram.enter(index, position, exact, context));
                }
            }
            _ if position == control.position => {}
            (ControlTarget::Diagram(index), _) => {
                view.update(|diagram, context| diagram.set_up(index, position, context))
            }
            _ => view.set(target, position),
        }
    }

    /// A row for each movable part: its name, and the numbers that say where it is.
    pub fn parts(&self) -> Array {
        let parts = self.0.diagram.borrow().parts(&self.0.context.borrow());
        parts.iter().map(|(name, place)| row(&[(*name).into(), numbers(place)])).collect()
    }

    pub fn place(&self, part: &str, numbers: &[f32]) {
        self.0.update(|diagram, context| diagram.place(part, numbers, context));
    }

    /// A row for each of the latest frame's numbers: its name and its value.
    pub fn numbers(&self) -> Array {
        self.0.numbers.borrow().iter().map(|&(name, value)| row(&[name.into(), value.into()])).collect()
    }

    /// Paints a frame, and gives a row for each curve in it: the names of its axes, its area, and its points. Lengths
    /// are the pen's, and the last cell says how many CSS pixels each takes.
    pub fn curves(&self) -> Array {
        let surface = &self.0.surface;
        let rows = Array::new();
        for curve in surface.survey(|| self.0.repaint()) {
            let [across, up] = curve.axes;
            let area = [curve.area.corner.to_array(), curve.area.size.to_array()];
            let points: Vec<f32> =
                curve.points.as_flattened().iter().flat_map(|point| point.to_array()).collect();
            let zoom = surface.zoom().into();
            rows.push(&row(&[
                across.into(),
                up.into(),
                numbers(area.as_flattened()),
                numbers(&points),
                zoom,
            ]));
        }
        rows
    }

    /// Paints a picture for paper. It stays until the diagram next has reason to draw.
    pub fn portray(&self) {
        self.0.surface.portray(|| self.0.repaint());
    }

    /// Shows a message under the stage. An empty one takes it away.
    pub fn say(&self, message: String) {
        self.0.update(|_, context| context.show_notice(message));
    }
}
