//! Runs the board's frames, and paints its layers from back to front.

use std::cell::RefCell;

use glam::{DVec3, Vec2, vec2};

use super::grid;
use super::meters::Meters;
use super::motion;
use super::picture::Picture;
use crate::diagram::{Ink, Pen, Stroboscope};
use crate::workbench::model::{Part, Tool};
use crate::workbench::state::{Compiler, Cursor, Device, Document, Sound, Toolbox, Viewport};

/// Where each arm of the keyboard's cursor starts and ends, from its centre.
const CROSSHAIR_PIXELS: [f32; 2] = [12.0, 24.0];
/// A patch with more masses than this is drawn as the thing that it stands for.
const MOST_BALLS: usize = 48;

pub struct Board {
    pub document: &'static Document,
    pub toolbox: &'static Toolbox,
    pub compiler: &'static Compiler,
    pub sound: &'static Sound,
    pub viewport: &'static Viewport,
    pub cursor: &'static Cursor,
    pub meters: &'static Meters,
    pub stroboscope: RefCell<Stroboscope>,
}

impl Board {
    pub fn start_painting(&'static self) {
        let surface = self.viewport.surface();
        // It always counts as in view: on a phone, the meters are watched while the board is scrolled away.
        surface.in_view.set(true);
        surface.start(|seconds| self.frame(seconds));
        self.sound.on_activity(|| self.viewport.redraw());
    }

    /// Returns whether there will be more to draw.
    fn frame(&self, seconds: f64) -> bool {
        let is_moving = self.sound.poll(seconds);
        let settling = self.viewport.settling_positions();
        self.viewport.surface().paint(|pen, bounds| {
            self.viewport.resize(bounds.size);
            self.paint(pen, settling.as_deref());
        });
        self.meters.redraw();
        is_moving || settling.is_some()
    }

    fn paint(&self, pen: &Pen, settling: Option<&[DVec3]>) {
        let camera = self.viewport.camera();
        let scene = self.viewport.scene();
        let picture = Picture::new(pen, camera, &scene);
        grid::draw(pen, &camera, self.viewport.position_for_new_mass(camera.middle()));

        let selected: Vec<Part> = self.document.draft().selection.iter().copied().collect();
        let first_end = self.cursor.first_end().map(Part::Mass);
        let pointed_at: Vec<Part> = self.cursor.hovered().into_iter().chain(first_end).collect();
        picture.highlight(&selected, Ink::Wave.faded(0.3));
        picture.highlight(&pointed_at, Ink::Wave.faded(0.18));
        picture.highlight(self.compiler.faulty_part().as_slice(), Ink::Force.faded(0.5));

        let mut poses = None;
        if let Some(compiled) = self.compiler.compiled_for(&scene.patch) {
            if compiled.is_off_balance && compiled.rest_positions != scene.positions {
                picture.rest_shape(&compiled.rest_positions);
            }
            let stroboscope = &mut self.stroboscope.borrow_mut();
            poses = motion::poses(
                &self.sound.snapshot(),
                stroboscope,
                self.sound.swing_metres(),
                &compiled,
                &scene,
                &camera,
            );
        }
        // The other tools act on single parts, so those have to be seen.
        let is_likeness = self.toolbox.tool() == Tool::Pluck && scene.positions.len() > MOST_BALLS;
        let outline = is_likeness.then(|| self.viewport.outline());
        picture.instrument(
            settling.map(|positions| vec![camera.project_all(positions)]).or(poses),
            outline.as_deref(),
        );

        if let Some(point) = self.cursor.point() {
            self.paint_gesture(pen, &picture, point);
            if self.cursor.device() == Device::Keyboard {
                paint_crosshair(pen, point);
            }
        }
    }

    /// Shows the box that is being drawn, the spring in the making, or where a mass would go.
    fn paint_gesture(&self, pen: &Pen, picture: &Picture, point: Vec2) {
        let hovered = self.cursor.hovered();
        if self.cursor.is_boxing() {
            let start = self.cursor.drag_start();
            let outline = [start, vec2(point.x, start.y), point, vec2(start.x, point.y), start];
            pen.shape(&outline, Ink::Wave.faded(0.08));
            pen.line(&outline, 1.0, Ink::Wave);
        } else if let Some(first_end) = self.cursor.first_end() {
            let other_end = hovered.map_or(point, |part| picture.point(part));
            pen.dashed(&[picture.point(Part::Mass(first_end)), other_end], 2.0, Ink::Wave);
        } else if self.toolbox.tool().places_masses() && hovered.is_none() {
            let centre = self.viewport.camera().project(self.viewport.position_for_new_mass(point));
            pen.disc(centre, picture.mass_radius(), Ink::Mass.faded(0.25));
        }
    }
}

fn paint_crosshair(pen: &Pen, centre: Vec2) {
    let arm = |direction: Vec2| CROSSHAIR_PIXELS.map(|pixels| centre + pixels * direction);
    let arms = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(arm);
    pen.lines(arms.iter().map(|arm| arm.as_slice()), 2.5, Ink::Text);
}
