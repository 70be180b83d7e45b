//! The contents of a blueprint as bytes.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A value as bytes, which only the factory that can play it unpacks. So the site's first page can pass any
/// [`Blueprint`](super::Blueprint) between its threads without holding the code that reads and writes solids.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Packed<T> {
    bytes: Vec<u8>,
    /// How many masses there are in each pose of a snapshot.
    pub(super) posed_masses: usize,
    contents: PhantomData<fn() -> T>,
}

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub(super) fn new(value: &T, posed_masses: usize) -> Self {
        let bytes = postcard::to_allocvec(value).expect("its lists know their lengths");
        Self { bytes, posed_masses, contents: PhantomData }
    }

    pub(super) fn unpack(&self) -> T {
        postcard::from_bytes(&self.bytes).expect("the same build packed it")
    }
}
