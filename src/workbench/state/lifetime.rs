//! How long the parts of the workbench live.

/// The workbench is mounted once and never unmounted, so nothing is lost by never freeing its parts.
pub fn for_page_lifetime<T>(part: T) -> &'static T {
    Box::leak(Box::new(part))
}
