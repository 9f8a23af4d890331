/// The text of a file, from UTF-8 or from UTF-16 in either byte order, without its byte order mark.
///
/// A byte that fits no character becomes U+FFFD. That is harmless in a comment, and an error in a
/// term. Time and memory are linear.
///
/// ```
/// use playcount::sequences::bfile::decode;
///
/// assert_eq!(decode(b"\xef\xbb\xbf1 1"), "1 1");
/// assert_eq!(decode(b"\xff\xfe1\0 \x001\0"), "1 1");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units = pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0xFFFD));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    };
    let mut text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.retain(|character| character != '\u{FEFF}');
    text
}
