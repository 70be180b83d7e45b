use glam::{Vec2, vec2};

use super::drawing;
use super::model::{FULL_BAR, Shape};
use super::objects::Object;
use super::steps::{ControlId, STEPS};
use crate::diagram::layers::{scope, target};
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Named, Panels, Pen,
    Reading, Rect, Spec, Step, Touch, View,
};
use crate::format;
use crate::lessons::bars::{Bars, numbers_where};
use crate::lessons::part_two::picking::{cycle, nearest};

/// The task wants the first two bars this high, and no others.
const TARGET_BAR: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Bead,
    Bar,
}

#[derive(Default)]
pub struct ModesLesson {
    shape: Shape,
    /// Whether the object stands in that shape, or has been let go.
    is_posed: bool,
    /// What the two handles are on.
    bead: usize,
    bar: usize,
    view: View,
    bars: Bars,
}

impl ModesLesson {
    fn choose(&mut self, object: Object, context: &mut DiagramContext) {
        let shape = Shape::new(object);
        *self = Self { is_posed: true, bead: shape.beads.len() / 2, bar: 1, shape, ..Self::default() };
        context.unload();
        context.load(object.patch());
    }

    /// The mass that the bead's handle is on.
    fn mass(&self) -> usize {
        self.shape.beads[self.bead]
    }

    fn point(&self, mass: usize, height: f32) -> Vec2 {
        drawing::point(self.view, &self.shape, mass, height)
    }

    fn drag(&mut self, handle: HandleId, at: Vec2) {
        match handle {
            HandleId::Bead => {
                let level = self.point(self.mass(), 0.0).y;
                let pixels_per_height = level - self.point(self.mass(), 1.0).y;
                self.shape.set_height(self.mass(), (level - at.y) / pixels_per_height);
            }
            HandleId::Bar => self.shape.set_bar(self.bar, self.bars.value_at(at)),
        }
    }

    /// A tap throws a bead to the other side, or leaves a bar's mode alone.
    fn tap(&mut self, handle: HandleId) {
        match handle {
            HandleId::Bead => {
                let is_raised = self.shape.heights[self.mass()] > 0.0;
                self.shape.set_height(self.mass(), if is_raised { -FULL_BAR } else { FULL_BAR });
            }
            HandleId::Bar => self.shape.isolate(self.bar),
        }
    }

    fn let_go(&mut self, context: &DiagramContext) {
        self.is_posed = false;
        context.release(self.shape.displacements());
    }

    fn mode_slider(&self) -> Control {
        let (position, reading) = match self.shape.lone_mode {
            None => (0, Reading::count("a mix", "A mix of modes")),
            Some(mode) => {
                let number = mode + 1;
                let hz = self.shape.basis.hz[mode];
                let shown = format!("{number}: {}", format::hertz(hz));
                (number, Reading::count(shown, format!("Mode {number}, {} hertz", format::number(hz, 0))))
            }
        };
        Control::slider("Mode", Ink::Wave, position, 0..=self.shape.basis.hz.len(), reading)
    }

    /// Marks where a mode stays still, and says so in words.
    fn draw_still_places(&self, pen: &Pen, mode: usize) -> String {
        if self.shape.object == Object::Membrane {
            sproing_files::count(drawing::still_lines(pen, self.view, &self.shape, mode), "still line")
        } else {
            sproing_files::count(drawing::still_points(pen, self.view, &self.shape, mode), "still point")
        }
    }
}

impl Diagram for ModesLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            slow_hz: Some(0.3),
            touch: Touch::DragsWhatItPicks,
            ..Spec::new(
                "A string or a membrane of beads, bent into a shape. Below it is a bar for each of its modes, \
                 showing how much of that mode the shape holds, and its wave.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        vec![
            (ControlId::Object, Control::choice("Object", &Object::NAMES, self.shape.object as usize)),
            (ControlId::Mode, self.mode_slider()),
            (ControlId::Play, Control::button("Play", "play")),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![
            (HandleId::Bead, Handle::roving(HandleKind::Mass, "Bead").with_hint("Shape me")),
            (HandleId::Bar, Handle::roving(HandleKind::Mass, "Mode’s bar").in_layers(&[Layer::Bars])),
        ]
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn start(&mut self, context: &mut DiagramContext) {
        self.choose(Object::String, context);
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Object => self.choose(Object::ALL[position], context),
            ControlId::Mode if position == 0 => {
                self.choose(self.shape.object, context);
                self.let_go(context);
            }
            ControlId::Mode => {
                self.bar = position - 1;
                self.shape.isolate(self.bar);
                self.let_go(context);
            }
            ControlId::Play => self.let_go(context),
        }
    }

    /// The object stands in the new shape until the reader lets it go.
    fn set_up(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        let object = if control == ControlId::Object { Object::ALL[position] } else { self.shape.object };
        self.choose(object, context);
        if control == ControlId::Mode && position > 0 {
            self.bar = position - 1;
            self.shape.isolate(self.bar);
        }
    }

    /// Each bead's height, as it is drawn.
    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        vec![("heights", self.shape.beads.iter().map(|&mass| self.shape.heights[mass]).collect())]
    }

    fn place(&mut self, _: &str, heights: &[f32], _: &mut DiagramContext) {
        let lone_mode = self.shape.lone_mode;
        for (mass, &height) in self.shape.beads.clone().into_iter().zip(heights) {
            self.shape.set_height(mass, height);
        }
        let bars = self.shape.bars();
        let is_alone =
            |mode: &usize| bars.iter().enumerate().all(|(bar, value)| bar == *mode || value.abs() < 0.01);
        self.shape.lone_mode = lone_mode.filter(is_alone);
    }

    fn gesture(&mut self, handle: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        match gesture {
            Gesture::Drag(at) => {
                self.drag(handle, at);
                self.is_posed = true;
                context.stop();
            }
            Gesture::Release => self.let_go(context),
            Gesture::Tap => {
                self.tap(handle);
                self.let_go(context);
            }
            // There are as many bars as beads.
            Gesture::Rove(by) => match handle {
                HandleId::Bead => self.bead = cycle(self.bead, by, self.shape.beads.len()),
                HandleId::Bar => self.bar = cycle(self.bar, by, self.shape.beads.len()),
            },
            _ => {}
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        if let Some(bar) = self.bars.bar_at(at) {
            self.bar = bar;
            return Some(HandleId::Bar);
        }
        // A bead may be taken where the outline has it, or where it is.
        let places = self.shape.beads.iter().flat_map(|&mass| {
            let outline = self.shape.heights[mass];
            let present = if self.is_posed { outline } else { 0.0 };
            [self.point(mass, outline), self.point(mass, present)]
        });
        self.bead = nearest(places, at, 30.0)? / 2;
        Some(HandleId::Bead)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, _: f64) -> Drawn<HandleId> {
        let Some(model) = context.model() else { return Drawn::default() };
        let layers = context.layers();
        let panels = Panels::under(stage, 0.4, layers, &[Layer::Bars, Layer::Wave]);
        self.view = drawing::view(panels.scene, self.shape.object);
        if self.is_posed {
            drawing::posed(pen, self.view, &self.shape, model);
        } else {
            drawing::released(pen, self.view, &self.shape, model, self.mass());
        }
        let values = self.shape.bars();
        let summary = match self.shape.lone_mode {
            Some(mode) if layers.has(Layer::Marks) => {
                if layers.has(Layer::Wavelength) && self.shape.object == Object::String {
                    drawing::wavelength(pen, self.view, mode);
                }
                format!("Mode {} alone, with {}", mode + 1, self.draw_still_places(pen, mode))
            }
            Some(mode) => format!("Mode {} alone", mode + 1),
            None => format!("Mostly modes {}", numbers_where(&values, |value| value.abs() > 0.15)),
        };
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }
        self.bars = Bars::default();
        let mut knob = Vec2::ZERO;
        if let Some(rect) = panels.of(Layer::Bars) {
            self.bars = drawing::bars(pen, rect, &self.shape, (!self.is_posed).then_some(model));
            if layers.has(Layer::Target) {
                for bar in 0..2 {
                    target::line(pen, &[-14.0, 14.0].map(|x| self.bars.tip(bar, TARGET_BAR) + vec2(x, 0.0)));
                }
            }
            knob = self.bars.tip(self.bar, values[self.bar]);
            drawing::knob(pen, knob);
        }

        let bead = self.point(self.mass(), self.shape.heights[self.mass()]);
        let miss = |(bar, value): (usize, &f32)| (value - if bar < 2 { TARGET_BAR } else { 0.0 }).abs();
        let worst_miss = values.iter().enumerate().map(miss).fold(0.0, f32::max);
        Drawn {
            handles: vec![(HandleId::Bead, bead), (HandleId::Bar, knob)],
            numbers: vec![
                ("miss", 100.0 * worst_miss),
                ("first", values[0]),
                ("second", values[1]),
                ("third", values[2]),
            ],
            announcement: format!(
                "{summary}. The handles are on bead {} and bar {}",
                self.bead + 1,
                self.bar + 1
            ),
            ..Drawn::default()
        }
    }
}
