use glam::{Vec2, vec2};
use sproing_core::Mic;

use super::patches::{A3_STIFFNESS, GRAM, ball_handle, ball_on_springs};
use crate::diagram::layers::{Apparatus, Scope, mic, orbit};
use crate::diagram::single_patch::{Part, PartHandle, PatchLesson, Picture, Reach, Setup, Steps};
use crate::diagram::{Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, Track, View, when};
use crate::format;

/// The real swing is kept this many times smaller than it is drawn, so that its two directions stay apart.
const MAGNIFY: f32 = 25.0;
const ORBIT: f32 = 1.08;
/// The mass swings at 220 Hz along one, and half as fast again along the other.
const LOW_WAY: Vec2 = vec2(-std::f32::consts::FRAC_1_SQRT_2, std::f32::consts::FRAC_1_SQRT_2);
const LOW_HZ: f32 = 220.0;
const RATIO: f32 = 1.5;

const STEPS: Steps = &[
    Step::showing(&[]),
    Step::showing(&[Layer::Wave]),
    Step::showing(&[Layer::SlowMotion]),
    Step::showing(&[Layer::Wave]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct Stereo;

fn mics() -> [PartHandle; 2] {
    [
        PartHandle::new(Part::Mic(0), "Left microphone", Reach::circle(ORBIT)).with_hint("Move me"),
        PartHandle::new(Part::Mic(1), "Right microphone", Reach::circle(ORBIT)),
    ]
}

impl PatchLesson for Stereo {
    fn setup(&self) -> Setup {
        let [a, b] = [RATIO, -RATIO].map(|across| 0.74 * LOW_WAY.rotate(vec2(1.0, across).normalize()));
        let stiffness = A3_STIFFNESS * f64::from(1.0 + RATIO * RATIO) / 4.0;
        let mut patch = ball_on_springs("Stereo", GRAM, stiffness, 1.0, &[a, b, -a, -b]);
        patch.mics = vec![
            Mic::new("ball", [-1.0, 1.0, 0.0]).on_channel(0),
            Mic::new("ball", [1.0, 1.0, 0.0]).on_channel(1),
        ];
        patch.damping = 0.6;
        patch.full_scale = Some(0.55 / f64::from(MAGNIFY));
        Setup {
            steps: STEPS,
            handles: [ball_handle(Reach::Disc(0.32), vec2(0.0, -0.3))].into_iter().chain(mics()).collect(),
            magnify: MAGNIFY,
            slow_hz: Some(0.5),
            ..Setup::sounding(
                "A ball on four springs, which swings at one pitch along one diagonal and at a higher pitch along \
                 the other. Two microphones circle it, each with a wave of its own.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let panels = Panels::by_square(stage, layers, &[Layer::Wave]);
        let view = View::around(panels.scene, Vec2::splat(1.26 * ORBIT)).magnified(MAGNIFY);
        let scopes = panels.of(Layer::Wave).map_or(Vec::new(), |rect| {
            if rect.size.x > 2.0 * rect.size.y { rect.grid(2, 1) } else { rect.grid(1, 2) }
        });
        let sides = [
            ("Left", Track::Left, Ink::Wave, scopes.first()),
            ("Right", Track::Right, Ink::OtherWave, scopes.last()),
        ];
        orbit(pen, view, model, &mics()[0]);
        let mut announcement = model.state_in_words(false);
        for (handle, (name, track, ink, rect)) in mics().iter().zip(sides) {
            let bearing = handle.part.bearing(model);
            pen.line(&[view.point(-0.45 * bearing), view.point(ORBIT * bearing)], 1.5, ink);
            let side = if matches!(track, Track::Left) { 1.0 } else { -1.0 };
            let aside = ORBIT * bearing + 0.26 * bearing.perp() * side;
            pen.text(&name[..1], view.point(1.08 * aside), Align::Centre, ink);
            mic(pen, view, model, handle, 0.095 * view.scale, ink);

            let [low, high] =
                [bearing.dot(LOW_WAY), bearing.perp_dot(LOW_WAY)].map(|share| 100.0 * share.abs());
            let louder_hz = if low >= high { LOW_HZ } else { RATIO * LOW_HZ };
            if let Some(&rect) = rect {
                Scope { pitch_hz: Some(louder_hz), ..Scope::of(track, ink) }.titled(pen, rect, name, model);
            }
            let [low, high] = [low, high].map(|percent| format::number(percent, 0));
            announcement += &format!(". {name} hears {low} percent of the low note and {high} of the high");
        }
        Apparatus::for_average(&model.patch, 0.13).draw(pen, view, model, 0);

        let [left, right] = mics().map(|handle| handle.part.bearing(model));
        let swapped = 100.0 * left.perp_dot(LOW_WAY).abs().min(right.dot(LOW_WAY).abs());
        let numbers = vec![
            ("swapped", when(model.is_ringing(), swapped)),
            ("left-x", left.x),
            ("left-y", left.y),
            ("right-x", right.x),
            ("right-y", right.y),
        ];
        Picture { numbers, announcement: Some(announcement), ..Picture::new(view, []) }
    }
}
