//! What a game's tags say about its variant, and changing them.

use crate::Result;
use crate::draughts::notation::{Tag, known_tag, tagged_variant};
use crate::draughts::variant::Variant;

/// The tags that follow from a game's variant and first position.
pub(super) const DERIVED_TAGS: [&str; 3] = ["FEN", "GameType", "Variant"];

/// The variant that a game's GameType or Variant tag names, if it has one with a known value.
///
/// PlayOK, whose site is also called Kurnik, names a numbering that it does not use, so that part is ignored there.
pub fn variant_of(tags: &[Tag]) -> Result<Option<Variant>> {
    let site = known_tag(tags, "Site").map(|site| site.value.trim_ascii());
    let is_play_ok =
        site.is_some_and(|site| [&b"kurnik"[..], b"playok"].iter().any(|name| site.eq_ignore_ascii_case(name)));
    let is_numbered_by_play_ok = |variant: &Variant| is_play_ok && variant.name == Variant::default().name;
    Ok(tagged_variant(tags)?
        .map(|variant| if is_numbered_by_play_ok(&variant) { with_usual_naming(variant) } else { variant }))
}

pub(super) fn with_usual_naming(variant: Variant) -> Variant {
    Variant { naming: variant.namesake().naming, ..variant }
}

/// Puts a tag in the place of the first one called `name`, or else after the others, and removes any further one.
pub(super) fn set(tags: &mut Vec<Tag>, name: &str, value: Vec<u8>) {
    let place = tags.iter().position(|tag| tag.is(name)).unwrap_or(tags.len());
    tags.retain(|tag| !tag.is(name));
    tags.insert(place, Tag::new(name, value));
}
