//! The two ways to give a graph: by its edges, or by the name of a Dynkin diagram.

use super::graph::Adjacency;
use crate::error::{Error, Result, quoted};
use crate::games::notation;

/// With the limit on moves, this bounds the time that following one play takes.
pub(super) const MAX_VERTICES: usize = 1000;
const MAX_EDGES: usize = 10_000;

pub(super) fn read(text: &str) -> Result<Adjacency> {
    let text = text.trim();
    let edge = |text| notation::pair(text, '-', ["a vertex"; 2], ("an edge", "0-1"));
    match text.chars().next() {
        None => Err(Error::invalid(
            "the graph is missing: list its edges, as `0-1,1-2`, or name a diagram, as `e6`",
        )),
        Some(letter) if letter.is_alphabetic() => of_name(text, letter),
        Some(_) => of_edges(text.split(',').map(edge).collect::<Result<Vec<_>>>()?),
    }
}

pub(super) fn of_edges(edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Adjacency> {
    let edges: Vec<_> = edges.into_iter().take(MAX_EDGES + 1).collect();
    let Some(highest) = edges.iter().map(|&(from, to)| from.max(to)).max() else {
        return Err(Error::invalid("a graph needs an edge; one vertex alone is `a1`"));
    };
    if edges.len() > MAX_EDGES {
        return Err(Error::too_large(format_args!("a graph has at most {MAX_EDGES} edges")));
    }
    check_vertices(highest.saturating_add(1))?;
    if let Some((from, to)) = edges.iter().find(|(from, to)| from == to) {
        return Err(Error::invalid(format_args!("the edge {from}-{to} joins a vertex to itself")));
    }
    let written: Vec<_> = edges.iter().map(|(from, to)| format!("{from}-{to}")).collect();
    Ok(Adjacency::new(written.join(","), None, highest + 1, &edges, &[]))
}

/// The diagram called `name`, which starts with `letter`.
fn of_name(name: &str, letter: char) -> Result<Adjacency> {
    let (family, digits) = (letter.to_ascii_lowercase(), &name[letter.len_utf8()..]);
    let has_size = "abdefg".contains(family) && digits.starts_with(|it: char| it.is_ascii_digit());
    let size: usize = if has_size { notation::number(digits, "a diagram's size")? } else { 0 };
    check_vertices(size)?;
    // Each diagram is a path, but for where its last vertex hangs, and for edges that add one way.
    let (last_hangs_from, one_way) = match (family, size) {
        ('a', 1..) | ('b', 1) => (None, vec![]),
        ('b', 2..) => (None, vec![(size - 2, size - 1)]),
        ('d', 3..) => (Some(size - 3), vec![]),
        ('e', 4..) => (Some(2), vec![]),
        ('f', 4) => (None, vec![(1, 2)]),
        ('g', 2) => (None, vec![(0, 1); 2]),
        _ => {
            return Err(Error::invalid(format_args!(
                "there is no diagram {}; the choices are a1, b1, d3, e4 and larger ones, f4 and g2",
                quoted(name)
            )));
        }
    };
    let parent = |vertex| last_hangs_from.filter(|_| vertex == size - 1).unwrap_or(vertex - 1);
    let edges: Vec<_> = (1..size).map(|vertex| (parent(vertex), vertex)).collect();
    Ok(Adjacency::new(format!("{family}{size}"), Some(family), size, &edges, &one_way))
}

fn check_vertices(vertices: usize) -> Result<()> {
    if vertices <= MAX_VERTICES {
        return Ok(());
    }
    Err(Error::too_large(format_args!("a graph has at most {MAX_VERTICES} vertices, from 0")))
}
