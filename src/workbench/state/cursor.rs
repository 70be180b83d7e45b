//! Where the pointer or the keyboard's cursor is on the board, and the gesture that it is making.

use std::cell::{Cell, RefCell};

use glam::{DVec3, Vec2};
use sproing_core::Command;

use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::sound::Sound;
use super::viewport::Viewport;
use crate::workbench::model::{Draft, Part, Selection};

/// What last moved the cursor.
#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Pointer,
    Keyboard,
}

/// What a pointer that is down is doing.
#[derive(Clone, Default)]
pub enum Drag {
    #[default]
    None,
    /// It is on this part, or on none, and has not yet moved too far to be a tap.
    Pressing(Option<Part>),
    /// It pulls the mass with this index.
    Plucking(usize),
    Moving(PartDrag),
    /// It draws a spring or a contact.
    Joining,
    /// It draws a box. These parts stay selected whatever the box holds.
    Boxing(Selection),
    /// In the flat view this pans.
    Orbiting,
    Panning,
}

/// Each move of a drag is applied to the draft as it was at the start, so that rounding does not add up.
#[derive(Clone)]
pub struct PartDrag {
    pub part: Part,
    pub start_position: DVec3,
    pub start_draft: Draft,
}

pub struct Cursor {
    document: &'static Document,
    sound: &'static Sound,
    viewport: &'static Viewport,
    point: Cell<Option<Vec2>>,
    device: Cell<Device>,
    hovered: Cell<Option<Part>>,
    drag: RefCell<Drag>,
    drag_start: Cell<Vec2>,
    first_end: Cell<Option<usize>>,
}

impl Cursor {
    pub fn start(
        document: &'static Document,
        sound: &'static Sound,
        viewport: &'static Viewport,
    ) -> &'static Self {
        for_page_lifetime(Self {
            document,
            sound,
            viewport,
            point: Cell::default(),
            device: Cell::new(Device::Pointer),
            hovered: Cell::default(),
            drag: RefCell::default(),
            drag_start: Cell::default(),
            first_end: Cell::default(),
        })
    }

    /// `None` while the cursor is off the board.
    pub fn point(&self) -> Option<Vec2> {
        self.point.get()
    }

    pub fn device(&self) -> Device {
        self.device.get()
    }

    pub fn move_to(&self, point: Vec2, device: Device) {
        self.point.set(Some(point));
        self.device.set(device);
        self.viewport.redraw();
    }

    pub fn leave_board(&self) {
        self.point.set(None);
        self.hover(None);
    }

    pub fn hovered(&self) -> Option<Part> {
        self.hovered.get()
    }

    pub fn hover(&self, part: Option<Part>) {
        self.hovered.set(part);
        self.viewport.redraw();
    }

    /// The mass at which a spring in the making starts.
    pub fn first_end(&self) -> Option<usize> {
        self.first_end.get()
    }

    pub fn set_first_end(&self, mass: Option<usize>) {
        self.first_end.set(mass);
        self.viewport.redraw();
    }

    pub fn drag(&self) -> Drag {
        self.drag.borrow().clone()
    }

    pub fn is_boxing(&self) -> bool {
        matches!(*self.drag.borrow(), Drag::Boxing(_))
    }

    pub fn drag_start(&self) -> Vec2 {
        self.drag_start.get()
    }

    pub fn begin_drag(&self, point: Vec2, drag: Drag) {
        self.drag_start.set(point);
        self.drag.replace(drag);
    }

    /// Lets go of any mass that is held, and returns what the drag was.
    pub fn end_drag(&self) -> Drag {
        let drag = self.drag.take();
        if let Drag::Plucking(mass) = drag {
            self.sound.send(Command::LetGo { mass: mass as u32 });
        }
        self.document.end_gesture();
        self.viewport.redraw();
        drag
    }

    /// Ends any gesture and forgets the parts that it was about, whose indices may be about to change.
    pub fn cancel_gesture(&self) {
        self.end_drag();
        self.hover(None);
        self.set_first_end(None);
    }
}
