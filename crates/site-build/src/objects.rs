//! Adds the modes of the built-in objects, which `scripts/objects.sh` has found.

use anyhow::Result;

use crate::folders::{Folders, file_name, files_in, read};
use crate::site::Site;

/// Its lesson opens with this one, so it is stored for use offline along with the pages.
const FIRST_OBJECT: &str = "wine-glass";

/// Defines `{{objects}}` as the names of their files, in the catalogue's order.
pub fn add(site: &mut Site, folders: &Folders) -> Result<()> {
    let mut placeholders = Vec::new();
    for path in files_in(&folders.objects)? {
        let name = file_name(&path);
        if name.contains(FIRST_OBJECT) {
            site.add(&name, &read(&path)?)?;
        } else {
            site.add_heavy(&name, &read(&path)?)?;
        }
        placeholders.push(format!("{{{{{name}}}}}"));
    }
    site.define("objects", site.fill(&placeholders.join(" "))?);
    Ok(())
}
