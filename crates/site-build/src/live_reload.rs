//! The script by which `trunk serve` reloads a page after a change.
//!
//! Trunk puts it in the first page only, and with `{{placeholders}}` of its own that it fills as it serves. So it is
//! taken out before ours are filled, and put into every page afterwards.

const TRUNK_PLACEHOLDER: &str = "{{__TRUNK_";
const SCRIPT_START: &str = "<script";
const SCRIPT_END: &str = "</script>";

/// Takes the script out of Trunk's page. There is none unless Trunk is serving.
pub fn take_from(page: &mut String) -> Option<String> {
    let inside = page.find(TRUNK_PLACEHOLDER)?;
    let start = page[..inside].rfind(SCRIPT_START)?;
    let end = inside + page[inside..].find(SCRIPT_END)? + SCRIPT_END.len();
    Some(page.drain(start..end).collect())
}

pub fn put_in(page: &str, script: &str) -> String {
    page.replacen("</body>", &format!("{script}</body>"), 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OURS: &str = "<body><script src=\"{{page.js}}\"></script>{{lessons}}</body>";
    const TRUNKS: &str =
        "<script>const address = '{{__TRUNK_ADDRESS__}}', base = '{{__TRUNK_WS_BASE__}}';</script>";

    #[test]
    fn only_trunk_s_script_is_taken() {
        let mut page = put_in(OURS, TRUNKS);
        assert_eq!(take_from(&mut page).as_deref(), Some(TRUNKS));
        assert_eq!(page, OURS);
        assert_eq!(take_from(&mut page), None);
    }
}
