//! The measures that drawing and scrolling share, and the wrapping of text.

/// Where the text after a tab starts, if there is room.
const TAB_STOP: usize = 24;

/// The rows inside a pane: all but its frame and the bar.
pub fn pane_rows(height: u16) -> usize {
    usize::from(height.saturating_sub(3))
}

/// The width of a page's text.
pub fn page_columns(width: u16) -> usize {
    usize::from(width.saturating_sub(4)).clamp(1, 76)
}

/// The columns that text takes. Backticks only mark keys, and take none.
pub fn columns(text: &str) -> usize {
    text.chars().filter(|&letter| letter != '`').count()
}

/// Breaks text into lines of at most `width` columns, each with its backticks in pairs.
///
/// A tab makes a row of a table: what follows it hangs in a second column.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        match paragraph.split_once('\t') {
            Some((term, meaning)) if width >= 2 * TAB_STOP && columns(term) < TAB_STOP => {
                let mut term = Some(term);
                for line in fill(meaning, width - TAB_STOP) {
                    let term = term.take().unwrap_or_default();
                    lines.push(format!("{term}{}{line}", " ".repeat(TAB_STOP - columns(term))));
                }
            }
            _ => lines.extend(fill(&paragraph.replace('\t', " "), width.max(1))),
        }
    }
    lines
}

fn fill(paragraph: &str, width: usize) -> Vec<String> {
    if columns(paragraph) <= width {
        return vec![paragraph.into()];
    }
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    let mut end_line = |line: &mut String| {
        let tick = if line.matches('`').count() % 2 == 1 { "`" } else { "" };
        lines.push(std::mem::replace(line, tick.into()) + tick);
    };
    for word in paragraph.split(' ') {
        if used > 0 && used + 1 + columns(word) > width {
            end_line(&mut line);
            used = 0;
        } else if used > 0 {
            line.push(' ');
            used += 1;
        }
        for letter in word.chars() {
            if used == width && letter != '`' {
                end_line(&mut line);
                used = 0;
            }
            line.push(letter);
            used += usize::from(letter != '`');
        }
    }
    end_line(&mut line);
    lines
}

/// "1 match", "2 matches".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
