//! Numbers the functions that a module imports from its script.
//!
//! wasm-bindgen ends each name in a hash, which cannot be compressed and is downloaded twice. The new names are padded to
//! the length of the old, so that nothing else in the module has to move.

use std::collections::BTreeSet;

use memchr::memmem;

const PREFIX: &str = "__wbg_";
const HASH_DIGITS: usize = 16;

fn is_import(word: &str) -> bool {
    let hash = word.rsplit('_').next().unwrap_or_default();
    word.starts_with(PREFIX)
        && hash.len() == HASH_DIGITS
        && hash.chars().all(|digit| digit.is_ascii_hexdigit())
}

pub fn renumber(script: &mut String, module: &mut [u8]) {
    let words = script.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let imports: BTreeSet<String> = words.filter(|word| is_import(word)).map(String::from).collect();
    for (number, old) in imports.iter().enumerate() {
        let new = format!("{number:_>width$}", width = old.len());
        *script = script.replace(old, &new);
        let places: Vec<usize> = memmem::find_iter(module, old).collect();
        for place in places {
            module[place..][..new.len()].copy_from_slice(new.as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::renumber;

    #[test]
    fn an_import_gets_one_number_in_both_files_and_other_names_stay() {
        let mut script = "{__wbg_x_0123456789abcdef:f,__wbg_ptr:0}".to_owned();
        let mut module = *b"\x18__wbg_x_0123456789abcdef\0";
        renumber(&mut script, &mut module);
        assert_eq!(script, "{_______________________0:f,__wbg_ptr:0}");
        assert_eq!(&module, b"\x18_______________________0\0");
    }
}
