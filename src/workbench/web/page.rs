//! Moves the focus and scrolls the page.

use web_sys::FocusOptions;

use crate::browser::dom;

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
