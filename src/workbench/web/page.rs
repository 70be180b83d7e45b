//! Moves the focus and scrolls the page.

use web_sys::{FocusOptions, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::browser::dom;

/// Whether the editor has the page to itself, and is not the figure of a lesson.
pub fn is_workbench() -> bool {
    dom::find("#workbench").is_some()
}

/// Taking the focus from a field also makes it commit what was typed into it.
pub fn focus_board() {
    if let Some(board) = dom::find(".board") {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        _ = board.focus_with_options(&options);
    }
}

/// On a phone the panels are under the board, so what their buttons do would happen out of sight.
pub fn scroll_to_board() {
    if let Some(top_row) = dom::find(".files") {
        top_row.scroll_into_view();
    }
}

/// Scrolls no further than it must to show all of something, once that has been laid out.
pub fn reveal(selector: &'static str) {
    dom::after(0.05, move || {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Some(element) = dom::find(selector) {
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}
