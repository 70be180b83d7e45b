//! Makes a diagram out of a lesson of one patch. It is not generic, so all such lessons share its code.

use glam::{Vec2, Vec3};
use sproing_core::{Command, Patch};

use super::lesson::{ControlId, NewPatchLesson, PatchLesson, Setup, Slider, Steps};
use super::part::Part;
use crate::diagram::canvas::{Pen, Rect, View};
use crate::diagram::context::DiagramContext;
use crate::diagram::control::Control;
use crate::diagram::definition::{Diagram, Drawn, Named, Piano, Spec, Touch};
use crate::diagram::handle::{Gesture, Handle};
use crate::diagram::voice_heading::VoiceHeading;

pub struct SinglePatch {
    new_lesson: NewPatchLesson,
    lesson: Box<dyn PatchLesson>,
    setup: Setup,
    /// Which of the setup's patches is playing.
    choice: usize,
    slider_values: Vec<f64>,
    /// The offset at which the reader has left each anchor, by its handle. The engine has it too, but only while it runs.
    anchor_offsets: Vec<Vec2>,
    /// The offset at which each handle is being held.
    held_offsets: Vec<Option<Vec2>>,
    voice_headings: Vec<VoiceHeading>,
    /// Where the patch was last drawn.
    view: View,
}

impl SinglePatch {
    pub fn new(new_lesson: NewPatchLesson) -> Self {
        let lesson = new_lesson();
        let setup = lesson.setup();
        let panels = if setup.has_piano { setup.voices } else { 0 };
        Self {
            new_lesson,
            lesson,
            choice: 0,
            slider_values: setup.sliders.iter().map(|slider| slider.value(slider.start)).collect(),
            anchor_offsets: vec![Vec2::ZERO; setup.handles.len()],
            held_offsets: vec![None; setup.handles.len()],
            voice_headings: vec![VoiceHeading::default(); panels],
            view: View { scale: 1.0, ..View::default() },
            setup,
        }
    }

    /// Takes the part of one handle to an offset, if there is one.
    fn move_part(
        &mut self,
        handle: usize,
        target: Option<Vec2>,
        lets_go: bool,
        context: &mut DiagramContext,
    ) {
        let part = self.setup.handles[handle].part;
        self.held_offsets[handle] = if lets_go { None } else { target };

        // The engine holds a mass, whereas the place of a microphone or mallet is part of the patch.
        if let Part::Mass { index: mass, .. } | Part::Anchor { index: mass, .. } = part {
            if let Some(offset) = target {
                self.anchor_offsets[handle] = offset;
                let displacement = (offset / self.setup.magnify).extend(0.0).into();
                context.send(Command::Hold { mass: mass as u32, displacement });
            }
            if lets_go {
                context.send(Command::LetGo { mass: mass as u32 });
            }
        } else if let (Some(offset), Some(model)) = (target, context.model()) {
            let origin = part.origin(model);
            context.edit(&|patch| part.place(patch, origin, offset));
        }
    }
}

impl Diagram for SinglePatch {
    type ControlId = ControlId;
    type HandleId = Part;

    fn spec(&self) -> Spec {
        let setup = &self.setup;
        Spec {
            touch: Touch::Taps,
            description: setup.description,
            readouts: setup.readouts.clone(),
            slow_hz: setup.slow_hz,
            is_sounding: setup.is_sounding,
            voices: setup.voices,
            voice_headings: self.voice_headings.len(),
            piano: setup.has_piano.then_some(Piano {
                senses_pressure: false,
                follows_reset: true,
                range: crate::input::ALL_KEYS,
            }),
        }
    }

    fn steps(&self) -> Steps {
        self.setup.steps
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let mut controls = Vec::new();
        if self.setup.patches.len() > 1 {
            let names: Vec<&str> = self.setup.patches.iter().map(|patch| patch.name.as_str()).collect();
            controls.push((ControlId::Instrument, Control::choice("Instrument", &names, self.choice)));
        }
        for (index, slider) in self.setup.sliders.iter().enumerate() {
            let Slider { label, ink, unit, last, value_at, .. } = *slider;
            let control = Control::quantity(label, ink, self.slider_values[index], unit, 0..=last, &value_at);
            controls.push((ControlId::Slider(index), control));
        }
        if self.setup.has_strike_button {
            controls.push((ControlId::Strike, Control::button("Strike", "strike")));
        }
        controls
    }

    fn handles(&self) -> Vec<(Part, Handle)> {
        self.setup.handles.iter().map(|handle| (handle.part, handle.element())).collect()
    }

    fn reset(&mut self) {
        *self = Self { view: self.view, ..Self::new(self.new_lesson) };
    }

    fn start(&mut self, context: &mut DiagramContext) {
        context.load(self.setup.starting_patch(0));
        context.pin_slow_motion();
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Instrument => {
                self.choice = position;
                self.voice_headings.fill(VoiceHeading::default());
                context.unload();
                context.load(self.setup.starting_patch(position));
            }
            ControlId::Slider(index) => {
                self.enter(control, position, self.setup.sliders[index].value(position), context);
            }
            ControlId::Strike => context.send(Command::Strike { velocity: 1.0 }),
        }
    }

    fn enter(&mut self, control: ControlId, _: usize, value: f64, context: &mut DiagramContext) {
        if let ControlId::Slider(index) = control {
            self.slider_values[index] = value;
            context.edit(&|patch| (self.setup.sliders[index].apply)(patch, value));
        }
    }

    /// An anchor is given by its offset in metres. A microphone or mallet is given by its angle in degrees,
    /// anticlockwise from the right.
    fn parts(&self, context: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        let mut parts = Vec::new();
        for (handle, offset) in self.setup.handles.iter().zip(&self.anchor_offsets) {
            match (handle.part, context.model()) {
                (Part::Anchor { .. }, _) => parts.push((handle.label, offset.to_array().into())),
                (Part::Mic(_) | Part::Mallet(_), Some(model)) => {
                    parts.push((handle.label, vec![handle.part.bearing(model).to_angle().to_degrees()]));
                }
                _ => {}
            }
        }
        parts
    }

    fn place(&mut self, label: &str, numbers: &[f32], context: &mut DiagramContext) {
        let Some(index) = self.setup.handles.iter().position(|handle| handle.label == label) else { return };
        let wanted = match *numbers {
            [degrees] => Vec2::from_angle(degrees.to_radians()),
            [x, y] => Vec2::new(x, y),
            _ => return,
        };
        self.move_part(index, Some(self.setup.handles[index].reach.nearest(wanted)), true, context);
    }

    fn gesture(&mut self, part: Part, gesture: Gesture, context: &mut DiagramContext) {
        let Some(model) = context.model() else { return };
        let Some(index) = self.setup.handles.iter().position(|handle| handle.part == part) else { return };
        let handle = self.setup.handles[index];
        let origin = part.origin(model);
        let present = self.held_offsets[index].unwrap_or_else(|| handle.offset(model, self.setup.magnify));

        let target = match gesture {
            Gesture::Grab => Some(present),
            Gesture::Drag(at) => Some(handle.reach.dragged(self.view.world(at) - origin.truncate())),
            Gesture::Nudge { direction, is_fine } => Some(handle.reach.stepped(present, direction, is_fine)),
            Gesture::Tap => Some(handle.tapped(present)),
            Gesture::Release | Gesture::Rove(_) => None,
        };
        self.move_part(index, target, matches!(gesture, Gesture::Tap | Gesture::Release), context);
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, _seconds: f64) -> Drawn<Part> {
        let Some(model) = context.model() else { return Drawn::default() };
        let picture = self.lesson.draw(pen, stage, context.layers(), model);
        self.view = picture.view;

        let mut handles = Vec::new();
        for handle in &self.setup.handles {
            let place = handle.part.origin(model).truncate() + handle.offset(model, self.setup.magnify);
            handles.push((handle.part, self.view.point(place)));
        }
        for (voice, (heading, panel)) in self.voice_headings.iter_mut().zip(picture.panels).enumerate() {
            heading.follow(panel, &model.snapshot.voices[voice], model.seconds);
        }
        Drawn {
            handles,
            readouts: picture.readouts,
            numbers: picture.numbers,
            voice_headings: self.voice_headings.clone(),
            announcement: picture
                .announcement
                .unwrap_or_else(|| model.state_in_words(self.setup.is_sounding)),
            is_moving: false,
        }
    }

    /// If the reader has dragged anchors, every mass goes where it is now: its old place may be no place to rest.
    fn export(&self, context: &DiagramContext) -> Patch {
        let Some(model) = context.model() else { return self.setup.starting_patch(self.choice) };
        let mut patch = model.patch.clone();
        let is_moved_anchor =
            |index: usize| patch.masses[index].fixed && model.centre(0, index) != Vec3::ZERO;
        if (0..patch.masses.len()).any(is_moved_anchor) {
            for (index, mass) in patch.masses.iter_mut().enumerate() {
                mass.position = (model.rest[index] + model.centre(0, index)).as_dvec3().into();
            }
        }
        patch
    }
}
