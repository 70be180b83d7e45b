//! What the workbench tells the visitor: a line on the screen, and announcements for a screen reader.

use std::fmt::Display;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::excerpt::excerpt;

use super::lifetime::for_page_lifetime;
use crate::browser::dom;
use crate::diagram::Announcer;

/// What came of the last action.
#[derive(Clone, Default, PartialEq)]
pub enum Message {
    #[default]
    None,
    Status(String),
    Error(String),
}

pub struct Messages {
    message: RwSignal<Message>,
    /// The share link that is offered for copying, or else empty.
    link: RwSignal<String>,
    announcer: Rc<Announcer>,
}

impl Messages {
    pub fn start() -> &'static Self {
        let announcer = Announcer::new();
        // An announcer keeps quiet about the first thing that it is offered.
        announcer.offer(String::new());
        for_page_lifetime(Self { message: RwSignal::default(), link: RwSignal::default(), announcer })
    }

    pub fn message(&self) -> ReadSignal<Message> {
        self.message.read_only()
    }

    pub fn link(&self) -> ReadSignal<String> {
        self.link.read_only()
    }

    pub fn announcement(&self) -> ReadSignal<String> {
        self.announcer.spoken.read_only()
    }

    pub fn show_status(&self, text: impl Display) {
        dom::show(self.message, Message::Status(text.to_string()));
    }

    pub fn show_error(&self, text: impl Display) {
        dom::show(self.message, Message::Error(text.to_string()));
    }

    pub fn show_file_error(&self, file_name: &str, cause: impl Display) {
        let file_name = excerpt(file_name);
        self.show_error(format!("{file_name} could not be opened: {cause}. Your work is untouched."));
    }

    pub fn clear(&self) {
        dom::show(self.message, Message::None);
    }

    pub fn show_link(&self, link: &str) {
        self.link.set(link.into());
    }

    pub fn hide_link(&self) {
        dom::show(self.link, String::new());
    }

    /// Tells a screen reader, once things have settled.
    pub fn announce(&self, text: String) {
        self.announcer.offer(text);
    }
}
