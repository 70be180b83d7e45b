use glam::{Mat3, Vec2, Vec3, vec2, vec3};
use sproing_core::Command;
use sproing_core::host::Cue;
use sproing_files::mesh::Size;
use sproing_jobs::{Job, OWN_SHAPE, Reply, Thing};

use super::frames::{self, Frame};
use super::rigs::reading;
use super::sculpture::{Eye, FINISHES, Sculpture, draw_knob};
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::layers::{Spectrum, mallet_at, mic_at};
use crate::diagram::{Align, Ink, Model, Pen, Rect, flip};
use crate::format;

const SHAPES: &[&str] = &["Bar", "Plate", "Cube", "Bowl", "Bell", "Yours"];
const MATERIALS: &[&str] = &["Bronze", "Glass", "Wood", "Plastic"];
/// The last step of the build-up, at which the object is whole.
const WHOLE: usize = 9;
const SIZES: usize = 36;
const MALLET: usize = 0;
const KNOB: usize = 1;
const MALLET_GAP: f32 = 30.0;
/// The most that a [`Spectrum`] can show.
const HIGHEST_HZ: f32 = 3600.0;

pub struct Solids {
    shape: usize,
    material: usize,
    /// In semitones down from half a metre.
    size: usize,
    step: usize,
    is_x_ray: bool,
    has_own: bool,
    sculpture: Option<Sculpture>,
    frame: Option<Frame>,
    /// Turn and tilt.
    orbit: Vec2,
    eye: Eye,
    /// The point that the mallet is over and the way out of it; where that is drawn; and a tap that may become it.
    aim: Option<(Vec3, Vec3)>,
    mallet: Vec2,
    tapped: Option<Option<(Vec3, Vec3)>>,
    hand: Option<Vec2>,
    /// The widest that its masses have swung, as a root mean square, since it was last at rest.
    widest: f32,
    /// Once the reader has changed something, each new solid is struck as it arrives.
    is_touched: bool,
    strikes_next: bool,
}

impl Default for Solids {
    fn default() -> Self {
        let (sculpture, frame, eye, aim, mallet, tapped, hand) = Default::default();
        Self {
            shape: 4,
            material: 0,
            size: 19,
            step: WHOLE,
            is_x_ray: false,
            has_own: false,
            orbit: vec2(-0.45, 0.42),
            widest: 0.0,
            is_touched: false,
            strikes_next: false,
            sculpture,
            frame,
            eye,
            aim,
            mallet,
            tapped,
            hand,
        }
    }
}

impl Solids {
    fn metres(&self) -> f64 {
        0.5 * 1.059_463_094_359_295_3_f64.powi(self.size as i32)
    }

    fn thing(&self, shape: usize) -> Thing {
        Thing {
            shape,
            material: self.material,
            size: Size::Metres(self.metres()),
            position: [0.0, 0.0, -1.0],
        }
    }

    fn strike(&mut self, rig: &Rig) {
        if let Some(frame) = &mut self.frame {
            return frame.shove();
        }
        self.step = WHOLE;
        if let Some((point, out)) = self.aim {
            rig.send(Command::Scene(Cue::Strike { object: 0, point: point.into(), kick: (-out).into() }));
        }
    }

    fn cubes(&self) -> usize {
        let all = self.sculpture.as_ref().map_or(1, |sculpture| sculpture.lattice().cubes.len());
        (all * self.step.saturating_sub(2).pow(2)).div_ceil((WHOLE - 2).pow(2))
    }

    /// For each mass, its displacement as drawn and its glow. A blur would hide the shape, so a fast swing glows.
    fn motion(&mut self, model: &Model) -> Vec<(Vec3, f32)> {
        if !model.snapshot.is_moving() {
            self.widest = 0.0;
            return Vec::new();
        }
        let swing = |mass| model.displacements(0, mass).fold(0.0, |most, moved| moved.length().max(most));
        let swings: Vec<f32> = (0..model.rest.len()).map(swing).collect();
        // A blow of a metre a second moves it about this far.
        let usual = 0.5 / model.pitch_hz(0);
        let typical = (swings.iter().map(|swing| swing * swing).sum::<f32>() / swings.len() as f32).sqrt();
        self.widest = typical.max(self.widest).max(0.5 * usual);
        let now = swings.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let draw = |(mass, swing): (usize, &f32)| match model.is_blurred(0) {
            true => {
                (Vec3::ZERO, (1.3 * swing / now - 0.25).clamp(0.0, 1.0) * (6.0 * now / usual).sqrt().min(1.0))
            }
            // A struck corner swings several times as far as the rest, and is reined in.
            false => {
                let moved = model.centre(0, mass) / self.widest;
                (0.066 * moved / (1.0 + moved.length_squared() / 6.0).sqrt(), 0.0)
            }
        };
        swings.iter().enumerate().map(draw).collect()
    }

    fn draw_solid(&mut self, pen: &Pen, stage: Rect, model: &Model) {
        let (moved, cubes, eye) = (self.motion(model), self.cubes(), self.eye);
        let Some(sculpture) = &self.sculpture else { return };
        let on_stage =
            |point: Vec2, margin: f32| point.max(stage.corner + margin).min(stage.at(1.0, 1.0) - margin);
        let (point, out) = *self.aim.get_or_insert_with(|| sculpture.sweet_spot(&eye));

        let (spot, away) =
            (eye.point(point), flip((eye.turn * out).truncate() + vec2(-0.2, 0.2)).normalize_or(Vec2::NEG_Y));
        self.mallet = on_stage(spot + MALLET_GAP * away, 16.0);
        let ear = sculpture.sketch.ear * 1.12;
        let props = |is_near: bool| {
            if (eye.see(ear).z > 0.0) == is_near {
                mic_at(pen, on_stage(eye.point(ear), 20.0), eye.centre, 8.0, Ink::Wave);
            }
            if ((eye.turn * out).z > -0.15) == is_near {
                pen.dashed(&[self.mallet, spot], 1.5, Ink::Text.faded(0.7));
                pen.disc(spot, 3.0, Ink::Text);
                mallet_at(pen, self.mallet, -away, 10.0);
            }
        };
        props(false);
        match self.is_x_ray || self.step < WHOLE {
            true => sculpture.draw_mesh(pen, &eye, &moved, cubes),
            false => sculpture.draw_skin(pen, &eye, &moved, FINISHES[self.material]),
        }
        props(true);
    }
}

impl Exhibit for Solids {
    fn plan(&self) -> Plan {
        Plan {
            description: "A solid object in 3D, with a mallet and a microphone. X-ray shows the tetrahedra of masses and \
                          springs that fill it. Below is its spectrum.",
            handles: vec![("mallet", "Mallet"), ("listener", "Turn the view")],
            hint: Some("Tap anywhere"),
            readouts: vec![("Lowest mode", Ink::Wave), ("Tetrahedra", Ink::Text), ("Springs", Ink::Spring)],
            slow_hz: Some(0.6),
        }
    }

    fn controls(&self) -> Vec<Control> {
        let step = frames::NAMES.get(self.step).map_or_else(
            || if self.step == WHOLE { "whole".into() } else { sproing_files::count(self.cubes(), "cube") },
            |name| name.to_string(),
        );
        vec![
            Control::choice("Shape", SHAPES, self.shape),
            Control::choice("Material", MATERIALS, self.material),
            Control::slider(
                "Size",
                Ink::Mass,
                self.size,
                (0, SIZES),
                reading(self.metres(), 2, "m", "metres"),
            ),
            Control::slider("Build-up", Ink::Spring, self.step, (0, WHOLE), [step.clone(), step]),
            Control::button("Strike", "strike"),
            Control::switch("X-ray", "cube", self.is_x_ray),
            Control::button("Open model", "open"),
        ]
    }

    fn model_job(&self) -> Option<Job> {
        Some(Job::ReadMesh(self.thing(OWN_SHAPE)))
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        match action {
            Action::Start => return rig.ask(Job::Stage(vec![self.thing(self.shape)])),
            Action::Set("Shape", OWN_SHAPE) if !self.has_own => {
                self.shape = OWN_SHAPE;
                (self.sculpture, self.frame, self.step) = (None, None, WHOLE);
                return rig.unload();
            }
            Action::Set("Shape", shape) => self.shape = shape,
            Action::Set("Material", material) => self.material = material,
            Action::Set("Size", size) => self.size = size,
            Action::Set("Build-up", step) => {
                (self.step, self.frame) = (step, (step < frames::NAMES.len()).then(|| Frame::new(step)));
                self.frame.iter_mut().for_each(Frame::shove);
                return rig.stop();
            }
            Action::Set("X-ray", position) => return self.is_x_ray = position == 1,
            Action::Set("Open model", _) => return rig.pick_file(),
            Action::Drag(KNOB, at) => {
                let by = at - self.hand.replace(at).unwrap_or(at);
                self.tapped = None;
                return self.orbit =
                    vec2(self.orbit.x + by.x / 90.0, (self.orbit.y + by.y / 90.0).clamp(-1.5, 1.5));
            }
            Action::Drop(KNOB) => return self.hand = None,
            Action::Drag(_, at) => {
                let gap = self.aim.map_or(Vec2::ZERO, |(point, _)| self.eye.point(point) - self.mallet);
                let hit = |at| self.sculpture.as_ref()?.hit(&self.eye, at);
                return self.aim = hit(at + gap).or_else(|| hit(at)).or(self.aim);
            }
            Action::Set(..) | Action::Drop(_) | Action::Pluck(_) => {
                match self.tapped.take().filter(|_| action == Action::Pluck(KNOB) && self.frame.is_none()) {
                    Some(None) => return,
                    Some(aim) => self.aim = aim,
                    None => {}
                }
                return self.strike(rig);
            }
            _ => return,
        }
        if self.shape != OWN_SHAPE || self.has_own {
            (self.step, self.frame, self.is_touched) = (WHOLE, None, true);
            rig.ask(Job::Stage(vec![self.thing(self.shape)]));
        }
    }

    fn receive(&mut self, reply: Reply, rig: &mut Rig) {
        let Reply::Staged(mut staged) = reply else { return };
        let (sketch, shape) = (staged.sketches.remove(0), staged.first.shape);
        if let Some(name) = rig.take_file_name(shape == OWN_SHAPE) {
            (self.shape, self.has_own, self.step, self.frame) = (OWN_SHAPE, true, WHOLE, None);
            rig.say(sketch.describe(&name));
            // Its material or size may have been changed while it was read.
            if staged.first != self.thing(OWN_SHAPE) {
                rig.ask(Job::Stage(vec![self.thing(OWN_SHAPE)]));
            }
        }
        if shape != self.shape {
            return;
        }
        if self.sculpture.as_ref().is_none_or(|old| old.sketch.skin != sketch.skin) {
            (self.sculpture, self.aim) = (Some(Sculpture::new(sketch, shape != OWN_SHAPE)), None);
        }
        rig.load_scene(*staged, SHAPES[shape]);
        self.strikes_next = self.is_touched && self.step == WHOLE;
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        let is_on_mallet = at.distance(self.mallet) < 18.0;
        self.tapped = (!is_on_mallet).then(|| self.sculpture.as_ref()?.hit(&self.eye, at));
        Some(if is_on_mallet { MALLET } else { KNOB })
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, seconds: f64) -> Shown {
        let (stage, strip) = stage.above(if stage.is_wide() { 104.0 } else { 88.0 });
        let half = match self.sculpture.as_ref().filter(|_| self.frame.is_none()) {
            Some(sculpture) => sculpture
                .sketch
                .skin
                .as_flattened()
                .iter()
                .fold(Vec3::ZERO, |most, corner| most.max(corner.abs())),
            None => vec3(0.6, -frames::FLOOR as f32, 0.45),
        };
        // Room for any turn, and for the usual tilts.
        let reach =
            vec2(half.length().min(0.8) + 0.12, half.y + 0.44 * half.with_y(0.0).length().min(0.6) + 0.04);
        self.eye = Eye {
            turn: Mat3::from_rotation_x(self.orbit.y) * Mat3::from_rotation_y(self.orbit.x),
            centre: stage.at(0.5, 0.48),
            scale: (stage.size / 2.0 / reach).min_element(),
        };
        for ring in
            (0..6).filter(|_| self.orbit.y > 0.0 && (self.sculpture.is_some() || self.frame.is_some()))
        {
            let rim = |step: u8| {
                Vec2::from_angle(0.196 * f32::from(step)) * (vec2(half.x, half.z) * 0.9 + 0.035 * ring as f32)
            };
            let shadow: Vec<Vec2> =
                (0..32).map(rim).map(|rim| self.eye.point(vec3(rim.x, -half.y - 0.02, rim.y))).collect();
            pen.shape(&shadow, Ink::Quiet.faded(0.035));
        }

        let (mut is_moving, model) = (false, rig.model.as_ref());
        let (mut readouts, mut says) = (vec!["–".to_owned(); 3], "No model yet".to_owned());
        if let Some(frame) = &mut self.frame {
            is_moving = frame.advance(seconds * if rig.is_slow() { 0.25 } else { 1.0 });
            self.mallet = (frame.draw(pen, &self.eye) - vec2(40.0, 0.0)).max(vec2(16.0, 36.0));
            mallet_at(pen, self.mallet, Vec2::X, 10.0);
            readouts
                .splice(1.., [[1, 0, 5][self.step], frame.tumble.ties.len()].map(|count| count.to_string()));
            says = format!(
                "The {} {}",
                frames::NAMES[self.step],
                if frame.height() < 0.5 { "has folded flat" } else { "stands" }
            );
        } else if let Some(model) = model.filter(|_| self.sculpture.is_some()) {
            self.draw_solid(pen, stage, model);
            let (hz, ruler) = (model.pitch_hz(0), stage.corner + vec2(10.0, 30.0));
            Spectrum::of(model, (4.6 * hz).min(HIGHEST_HZ)).draw_against(pen, strip, hz);
            pen.line(
                &[ruler, ruler + vec2(0.25 * self.eye.scale / self.metres() as f32, 0.0)],
                3.0,
                Ink::Mass,
            );
            pen.text("25 cm", ruler - vec2(0.0, 13.0), Align::Left, Ink::Mass);
            readouts[1] = (5 * self.cubes()).to_string();
            if self.step == WHOLE {
                (readouts[0], readouts[2]) = (format::hertz(hz), model.ends.len().to_string());
            }
            says = model.state_in_words(true);
            if std::mem::take(&mut self.strikes_next) {
                self.strike(rig);
            }
        } else if self.shape == OWN_SHAPE {
            pen.text("Drop an OBJ or STL file here,", stage.at(0.5, 0.42), Align::Centre, Ink::Text);
            pen.text("or press Open model.", stage.at(0.5, 0.42) + vec2(0.0, 22.0), Align::Centre, Ink::Text);
            self.mallet = Vec2::ZERO;
        }
        let knob = stage.at(1.0, 1.0) - 30.0;
        draw_knob(pen, knob);
        Shown {
            handles: vec![self.mallet, self.hand.map_or(knob, |hand| hand.clamp(Vec2::ONE, knob))],
            readouts,
            says,
            is_moving,
        }
    }
}
