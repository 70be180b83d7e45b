//! The room, and the panes under it.

use glam::{Vec2, vec2};
use sproing_core::host::{hermite, placing};

use super::{FALL_SECONDS, LevelOfDetail, NOSE_PIXELS, OBJECTS, ROOM, SHAPES, level, place};
use crate::diagram::layers::pane;
use crate::diagram::{Align, Ink, Model, Pen, Rect};
use crate::format;
use crate::lessons::part_two::sculpture::FINISHES;

const INSET_SECONDS: f32 = 0.004;

impl LevelOfDetail {
    pub(super) fn draw_view(&self, pen: &Pen) {
        let (cosine, further) = placing::VIEW;
        let half = vec2(cosine, (1.0 - cosine * cosine).sqrt()).to_angle();
        for reach in placing::REACHES {
            let edge = |step: i8| {
                let angle = if step.abs() <= 8 {
                    half * f32::from(step) / 8.0
                } else {
                    (half + (std::f32::consts::PI - half) * f32::from(step.abs() - 9) / 16.0)
                        * f32::from(step.signum())
                };
                let reach = if step.abs() <= 8 { reach } else { reach / further };
                self.point(self.listener + reach * self.facing.rotate(Vec2::from_angle(angle)))
                    .clamp(self.room.corner, self.room.at(1.0, 1.0))
            };
            pen.shape(&(-25..=25).map(edge).collect::<Vec<_>>(), Ink::Mass.faded(0.1));
        }
    }

    pub(super) fn draw_objects(&self, pen: &Pen, model: &Model) {
        let size = (self.room.size / ROOM * 3.0 - vec2(20.0, 26.0)).min_element().min(70.0) * 0.88;
        for (object, (skin, levels)) in self.plans.iter().enumerate() {
            let (centre, report) = (
                self.point(place(object)),
                model.snapshot.objects.get(object).filter(|it| it.loudness > 0.0),
            );
            let planned = placing::regard(level(place(object) - self.listener), level(self.facing), 2).1;
            let (tetrahedra, springs) =
                &levels[report.map_or(if self.has_detail { planned } else { 0 }, |it| it.level)];
            if let Some(report) = report {
                let glow = (1.0 + report.loudness.log10() / 3.5).clamp(0.05, 1.0);
                pen.disc(centre, size * (0.56 + 0.24 * glow), Ink::Force.faded(0.26 * glow));
            }
            let colour = FINISHES[OBJECTS[object].1].0;
            pen.tinted(
                skin.iter().map(|corners| corners.map(|corner| centre + size * corner)),
                colour,
                if report.is_some() { 0.9 } else { 0.45 },
            );
            match SHAPES[OBJECTS[object].0] {
                "bowl" => pen.disc(centre, 0.4 * size, Ink::Pane.faded(0.5)),
                "bell" => [0.27, 0.08]
                    .into_iter()
                    .for_each(|radius| pen.disc(centre, radius * size, Ink::Pane.faded(0.4))),
                _ => {}
            }
            let lines: Vec<_> = springs.iter().map(|ends| ends.map(|end| centre + size * end)).collect();
            pen.lines(
                lines.iter().map(|line| &line[..]),
                if *tetrahedra > 100 { 0.6 } else { 1.0 },
                Ink::Text.faded(if report.is_some() { 0.8 } else { 0.4 }),
            );
            let state = report
                .map_or(", asleep".into(), |it| format!(" at {}k/s", format::number(it.hz / 1000.0, 0)));
            let ink = if report.is_some() { Ink::Text } else { Ink::Quiet };
            pen.text(
                &format!("{tetrahedra}{state}"),
                centre + vec2(0.0, size / 2.0 + 12.0),
                Align::Centre,
                ink,
            );
        }
        for &(object, left) in &self.balls {
            let height = 1.0 - (1.0 - left / FALL_SECONDS).powi(2);
            let spot = self.point(place(object));
            pen.disc(spot, 5.0 + 5.0 * height, Ink::Text.faded(0.3 * (1.0 - height)));
            pen.ball(spot + vec2(-16.0, -26.0) * height, 5.0 + 7.0 * height, 4.0 * (1.0 - height));
        }
    }

    pub(super) fn draw_listener(&self, pen: &Pen) -> [Vec2; 2] {
        let head = self.point(self.listener);
        let way = (self.point(self.listener + self.facing) - head).normalize();
        let nose = head + NOSE_PIXELS * way;
        pen.dashed(&[head, nose], 1.5, Ink::Mass);
        pen.turned(head, way, || {
            pen.disc(vec2(0.0, -13.0), 5.5, Ink::Wave);
            pen.disc(vec2(0.0, 13.0), 5.5, Ink::OtherWave);
            pen.shape(&[vec2(10.0, -5.0), vec2(19.0, 0.0), vec2(10.0, 5.0)], Ink::Text);
            pen.disc(Vec2::ZERO, 13.0, Ink::Text);
            pen.disc(vec2(NOSE_PIXELS, 0.0), 9.0, Ink::Mass);
            pen.shape(
                &[vec2(-3.0, -4.5), vec2(5.0, 0.0), vec2(-3.0, 4.5)]
                    .map(|corner| corner + vec2(NOSE_PIXELS, 0.0)),
                Ink::Card,
            );
        });
        [head, nose]
    }

    pub(super) fn draw_inset(&self, pen: &Pen, rect: Rect, model: &Model) {
        let (room, samples) = (pane(pen, rect, "Samples and curve", Ink::Force), &model.snapshot.trace);
        pen.line(&[room.at(0.0, 0.5), room.at(1.0, 0.5)], 1.0, Ink::Rule);
        let Some(report) = model.snapshot.objects.get(self.chosen).filter(|_| !samples.is_empty()) else {
            return;
        };
        let count = ((INSET_SECONDS * report.hz) as usize).clamp(8, 44);
        let latest = samples.len() - count - 3;
        let first = (1..latest).rfind(|&at| samples[at] <= 0.0 && samples[at + 1] > 0.0).unwrap_or(latest);
        let shown = &samples[first - 1..first + count + 2];
        let peak = shown.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most));
        let at = |step: f32, value: f32| room.at(step / count as f32, 0.5 - 0.46 * value / peak);
        let curve = |part: usize| {
            let (step, share) = (part / 6, (part % 6) as f32 / 6.0);
            at(step as f32 + share, hermite([0, 1, 2, 3].map(|offset| shown[step + offset]), share))
        };
        pen.line(&(0..6 * count).map(curve).collect::<Vec<_>>(), 1.6, Ink::Force);
        let radius = (0.3 * room.size.x / count as f32).clamp(1.2, 2.8);
        (0..count).for_each(|step| pen.disc(at(step as f32, shown[step + 1]), radius, Ink::Text));
    }

    pub(super) fn draw_meter(&self, pen: &Pen, rect: Rect) {
        let room = pane(pen, rect, "Cost when all ring", Ink::Quiet);
        let Some(costs) = self.costs else { return };
        for (row, (name, ink)) in [("With", Ink::Wave), ("Without", Ink::Spring)].into_iter().enumerate() {
            let middle = room.at(0.0, 0.25 + 0.5 * row as f32);
            let size = vec2(((room.size.x - 94.0) * (costs[row] / costs[1]).min(1.0) as f32).max(3.0), 10.0);
            pen.text(name, middle, Align::Left, Ink::Text);
            pen.rounded(Rect { corner: middle + vec2(56.0, -5.0), size }, 3.0, ink);
            pen.text(
                &format::amount(100.0 * costs[row], 0, "%"),
                middle + vec2(61.0 + size.x, 0.0),
                Align::Left,
                ink,
            );
        }
    }
}
