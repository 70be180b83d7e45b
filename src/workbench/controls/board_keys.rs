//! The keys that work while the board has the focus. With them, a cursor does all that a pointer does.

use glam::Vec2;
use web_sys::KeyboardEvent;

use super::taps::{CLICK_REACH_PIXELS, Taps};
use crate::workbench::model::aiming::{ANGLE_STEP_RADIANS, aim, turn};
use crate::workbench::model::arranging::move_selection;
use crate::workbench::model::numbers::significant;
use crate::workbench::model::{Part, Selection, Tool, all_parts};
use crate::workbench::state::{Cursor, Device, Document, Editor, Messages, Toolbox, Viewport, ZOOM_STEP};

/// An arrow with Alt does what a drag of this length does.
const PAN_PIXELS: f32 = 30.0;
/// The view pans to keep the cursor this far inside the board.
const MARGIN_PIXELS: f32 = 30.0;
/// The cursor finds a part that is this near the point of the grid that it steps to.
const STEP_REACH_PIXELS: f32 = 8.0;
/// With Snap off, the selection moves by this share of the grid's step.
const FINE_STEP_SHARE: f64 = 0.2;

#[derive(Clone, Copy)]
enum Visit {
    Next,
    Previous,
}

pub struct BoardKeys {
    pub messages: &'static Messages,
    pub document: &'static Document,
    pub toolbox: &'static Toolbox,
    pub viewport: &'static Viewport,
    pub cursor: &'static Cursor,
    pub editor: &'static Editor,
    pub taps: &'static Taps,
}

impl BoardKeys {
    /// `key` and `code` are the event's. Returns whether the key means anything here.
    pub fn handle(&self, event: &KeyboardEvent, key: &str, code: &str) -> bool {
        if event.ctrl_key() || event.meta_key() {
            return false;
        }
        let point = self.cursor.point().unwrap_or(self.viewport.camera().middle());
        match key {
            "ArrowLeft" => self.arrow(event, point, Vec2::NEG_X),
            "ArrowRight" => self.arrow(event, point, Vec2::X),
            "ArrowUp" => self.arrow(event, point, Vec2::NEG_Y),
            "ArrowDown" => self.arrow(event, point, Vec2::Y),
            "." | "PageDown" => self.visit(Visit::Next),
            "," | "PageUp" => self.visit(Visit::Previous),
            "Enter" | " " if event.repeat() => {}
            "Enter" | " " => self.tap(point, event.shift_key()),
            "Escape" => {
                self.cursor.cancel_gesture();
                self.document.select(Selection::new());
            }
            "+" | "=" => self.viewport.move_camera(|camera| camera.zoom(ZOOM_STEP, point)),
            "-" => self.viewport.move_camera(|camera| camera.zoom(1.0 / ZOOM_STEP, point)),
            "Home" => self.viewport.fit(),
            _ => match Tool::for_key(code) {
                Some(tool) => self.choose_tool(tool, point),
                None => return false,
            },
        }
        true
    }

    fn arrow(&self, event: &KeyboardEvent, point: Vec2, direction: Vec2) {
        if event.alt_key() {
            self.viewport.move_camera(|camera| camera.orbit_or_pan(-PAN_PIXELS * direction));
        } else if event.shift_key() {
            self.nudge_selection(direction);
        } else {
            let camera = self.viewport.camera();
            let next =
                camera.project(self.viewport.position_for_new_mass(point) + camera.grid_step(direction));
            self.put_cursor(next, self.viewport.part_within(STEP_REACH_PIXELS, next));
        }
    }

    fn tap(&self, point: Vec2, extends_selection: bool) {
        let target = self.cursor.hovered().or_else(|| self.viewport.part_to_tap(CLICK_REACH_PIXELS, point));
        self.taps.tap(point, target, extends_selection);
        self.cursor.move_to(point, Device::Keyboard);
    }

    fn choose_tool(&self, tool: Tool, point: Vec2) {
        self.editor.choose_tool(tool);
        self.cursor.hover(self.viewport.part_to_tap(CLICK_REACH_PIXELS, point));
        self.messages.announce(format!("{} tool", tool.name()));
    }

    /// Goes round the parts that the tool can use.
    fn visit(&self, visit: Visit) {
        let tool = self.toolbox.tool();
        let parts: Vec<Part> =
            all_parts(&self.document.patch()).filter(|&part| tool.can_target(part)).collect();
        if parts.is_empty() {
            return;
        }
        let current = self.cursor.hovered().or(self.document.draft().selection.first().copied());
        let index = match (visit, parts.iter().position(|&part| Some(part) == current)) {
            (Visit::Next, Some(index)) => (index + 1) % parts.len(),
            (Visit::Next, None) => 0,
            (Visit::Previous, None | Some(0)) => parts.len() - 1,
            (Visit::Previous, Some(index)) => index - 1,
        };
        self.put_cursor_on(parts[index]);
    }

    /// Moves the selection one step, or turns a lone exciter or microphone about its mass.
    fn nudge_selection(&self, direction: Vec2) {
        let selection = self.document.selection();
        let Some(&first) = selection.first() else { return };
        if selection.len() == 1 && matches!(first, Part::Exciter(_) | Part::Mic(_)) {
            self.turn_part(first, direction);
        } else {
            self.step_parts(&selection, direction);
        }
        self.put_cursor_on(first);
    }

    /// Left and up turn it anticlockwise.
    fn turn_part(&self, part: Part, direction: Vec2) {
        let camera = self.viewport.camera();
        let mass = self.viewport.scene().mass_position(part);
        let offset = self.viewport.scene().position(part, &camera) - mass;
        let step = ANGLE_STEP_RADIANS * f64::from(-direction.x - direction.y);
        let turned = turn(offset, camera.aiming_axis(), |angle| angle + step);
        self.editor.edit(|draft| aim(draft, part, mass, turned));
    }

    fn step_parts(&self, selection: &Selection, direction: Vec2) {
        let share = if self.toolbox.snaps() { 1.0 } else { FINE_STEP_SHARE };
        let offset = self.viewport.camera().grid_step(direction) * share;
        self.editor.edit(|draft| {
            // A spring is moved by its ends.
            for part in selection {
                if let Part::Spring(spring) = *part {
                    draft.selection.extend(self.viewport.scene().spring_ends[spring].map(Part::Mass));
                }
            }
            move_selection(draft, offset);
        });
    }

    fn put_cursor_on(&self, part: Part) {
        let point = self.viewport.scene().point(part, &self.viewport.camera());
        self.put_cursor(point, Some(part));
    }

    /// Keeps the cursor on the board, and says what is under it.
    fn put_cursor(&self, wanted: Vec2, part: Option<Part>) {
        let point = wanted.max(Vec2::splat(MARGIN_PIXELS)).min(self.viewport.camera().size - MARGIN_PIXELS);
        if point != wanted {
            self.viewport.move_camera(|camera| camera.pan(point - wanted));
        }
        self.cursor.move_to(point, Device::Keyboard);
        self.cursor.hover(part);

        let scene = self.viewport.scene();
        let (name, position) = match part {
            Some(part) => (part.describe(&scene.patch), scene.position(part, &self.viewport.camera())),
            None => ("Empty".into(), self.viewport.position_for_new_mass(point)),
        };
        let coordinates = position.to_array().map(significant).join(", ");
        self.messages.announce(format!("{name}, at {coordinates} metres"));
    }
}
