//! Telling a row of a typed board from a line of prose.

/// Whether `width` cells begin or end a line, beside words that are not cells. Such a line is no caption to pass over.
pub(crate) fn has_remark_beside<'a>(
    words: impl DoubleEndedIterator<Item = &'a str> + Clone,
    width: usize,
    is_cell: impl Fn(char) -> bool,
) -> bool {
    let is_cells = |word: &&str| word.chars().all(&is_cell);
    let begins_with_row = |words: &mut dyn Iterator<Item = &'a str>| {
        let mut cells = 0;
        words.take_while(is_cells).any(|word| {
            cells += word.chars().count();
            cells == width
        })
    };
    // A title may well end in a number.
    let ends_in_number = words.clone().next_back().is_some_and(|word| word.len() > 1 && word.parse::<u32>().is_ok());
    !words.clone().all(|word| is_cells(&word))
        && (begins_with_row(&mut words.clone()) || !ends_in_number && begins_with_row(&mut words.rev()))
}
