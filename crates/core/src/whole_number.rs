//! Reads the whole numbers of a patch. JSON does not tell `1` from `1.0`, and many programs write the second.

use std::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

pub fn any<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
    source.deserialize_u32(WholeNumber("a whole number"))
}

/// A number that is too large stays so, and the compiler then refuses it.
pub fn controller<'de, D: Deserializer<'de>>(source: D) -> Result<u8, D::Error> {
    let number = source.deserialize_u32(WholeNumber("a whole number from 0 to 119"))?;
    Ok(u8::try_from(number).unwrap_or(u8::MAX))
}

pub fn channel<'de, D: Deserializer<'de>>(source: D) -> Result<Option<u8>, D::Error> {
    struct Channel(u32);

    impl<'de> Deserialize<'de> for Channel {
        fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
            source.deserialize_u32(WholeNumber("a whole number from 0 to 7")).map(Self)
        }
    }

    // A number that is too large stays so, and the compiler then refuses it.
    Ok(Option::deserialize(source)?.map(|Channel(number)| u8::try_from(number).unwrap_or(u8::MAX)))
}

/// It holds the words for what is expected.
struct WholeNumber(&'static str);

impl Visitor<'_> for WholeNumber {
    type Value = u32;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<u32, E> {
        number.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<u32, E> {
        number.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<u32, E> {
        let whole = number as u32;
        if f64::from(whole) == number {
            Ok(whole)
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}
