use glam::{Vec2, vec2};

use super::energy::Energy;
use super::patches::{BALL, hanging};
use crate::diagram::layers::{Scope, scope};
use crate::diagram::single_patch::{PatchLesson, Picture, Setup, Steps};
use crate::diagram::{
    Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, STROBE_HZ, Step, Track, View, when,
};
use crate::format;

const FADES: usize = 3;

const STEPS: Steps = &[
    Step::showing(&[]),
    Step::showing(&[Layer::Readouts]),
    Step::showing(&[Layer::Trail]),
    Step::showing(&[Layer::Trail, Layer::Wave]),
    Step::showing(&[Layer::Trail, Layer::Readouts, Layer::SlowMotion]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct Sound {
    energy: Energy,
}

impl PatchLesson for Sound {
    fn setup(&self) -> Setup {
        Setup {
            steps: STEPS,
            handles: vec![hanging::handle()],
            readouts: vec![("Swings each second", Ink::Wave), ("You hear", Ink::Text)],
            ..Setup::sounding(
                "A light ball on a stiff spring. A ribbon flows out of it, tracing its height as a wave.",
                hanging::patch("A first sound", 9.0),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let panels = Panels::under(stage, 0.26, layers, &[Layer::Wave]);
        let scene = panels.scene;
        let view = if layers.has(Layer::Trail) {
            let view = hanging::stand(pen, scene.beside(0.3).0);
            draw_with_ribbon(pen, view, scene, model);
            view
        } else {
            let view = hanging::stand(pen, scene);
            hanging::LOOK.draw(pen, view, model, 0);
            view
        };
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }

        let hz = model.heard_hz(0);
        let heard = match format::nearest_note(hz) {
            _ if !model.snapshot.is_moving() || model.snapshot.gripped => "Nothing yet".into(),
            Some(_) if !model.is_heard => "Sound is off".into(),
            Some(note) => format!("The note {}", format::note_name(note)),
            None => "Nothing: too slow".into(),
        };
        self.energy.follow(model);
        Picture::new(view, [format::hertz(hz), heard]).with_numbers(&[
            ("pluck", when(model.is_ringing(), 100.0 * self.energy.first_amplitude(model) / hanging::PULL)),
            ("amplitude", self.energy.amplitude(model)),
            ("frequency", hz),
        ])
    }
}

/// At full speed the ribbon is caught a little later in each swing, and the ball is drawn where the ribbon begins.
fn draw_with_ribbon(pen: &Pen, view: View, scene: Rect, model: &Model) {
    let start = view.origin;
    let end = scene.at(1.0, 0.0).with_y(start.y);
    pen.line(&[start, end], 1.0, Ink::Wave.faded(0.4));
    pen.text("earlier →", vec2(end.x - 4.0, view.point(vec2(0.0, -0.66)).y), Align::Right, Ink::Quiet);

    let period = model.tape.rate / model.pitch_hz(0);
    let mut delay = Scope::of(Track::Left, Ink::Wave).delay(model);
    if model.is_blurred(0) {
        delay += period * (1.0 - (model.seconds * STROBE_HZ).fract());
    }
    let points = FADES * 48;
    let wiggles = if scene.is_wide() { 4.0 } else { 3.0 };
    let height = |share: f32| model.tape.at(Track::Left, delay + share * wiggles * period) * model.full_scale;
    let point = |step: usize| {
        let share = step as f32 / points as f32;
        start.lerp(end, 0.99 * share) - vec2(0.0, height(share) * view.scale)
    };
    let ribbon: Vec<Vec2> = (0..=points).map(point).collect();
    // Ever shorter strokes on top of each other fade it towards its far end.
    for fade in 0..FADES {
        pen.line(&ribbon[..=points - fade * points / (2 * FADES)], 3.0, Ink::Wave.faded(0.5));
    }

    let mut pose = model.sharp_pose(0).to_vec();
    if model.is_blurred(0) {
        pose[BALL] = [0.0, height(0.0), 0.0];
    }
    hanging::LOOK.draw_posed(pen, view, model, 0, &pose);
    if model.snapshot.is_moving() {
        pen.disc(ribbon[0], 6.5, Ink::Card);
        pen.disc(ribbon[0], 4.5, Ink::Wave);
    }
}
