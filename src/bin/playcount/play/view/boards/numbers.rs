//! Mozes' game of numbers, on a ring and on a graph.

use playcount::games::mozes::{self, Mozes};
use playcount::games::mozes_graph::{self, Graph, MozesGraph};

use super::circles::Ring;
use super::{Picture, Role, Scene, piece_role, wrap};

/// A vertex's number, with a space on each side.
type Label = (String, Role);

pub fn ring(scene: &Scene) -> Option<Picture> {
    let labels = labels(scene, scene.position::<Mozes>()?.numbers(), |mv: mozes::Move| mv.vertex);
    on_circle(scene, scene.height, &labels, Ring::outline)
        .or_else(|| scene.listed(labels.iter().enumerate().map(named)))
}

pub fn graph(scene: &Scene) -> Option<Picture> {
    let position = scene.position::<MozesGraph>()?;
    let (graph, numbers) = (position.graph(), position.numbers());
    let labels = labels(scene, &numbers, |mv: mozes_graph::Move| mv.vertex);
    let with_neighbours = |(vertex, label)| {
        let (text, role) = named((vertex, label));
        let next = graph.neighbours(vertex).map(|(to, times)| format!("{to}{}", copies(times)));
        (format!("{text}({})", next.collect::<Vec<_>>().join(",")), role)
    };
    let drawn = match diagram_fork(&graph) {
        _ if labels.len() < numbers.len() => None,
        Some(fork) => diagram(&graph, fork, &labels).filter(|picture| scene.fits(picture)),
        None => with_chords(scene, &graph, &labels),
    };
    drawn.or_else(|| scene.listed(labels.iter().enumerate().map(with_neighbours)))
}

fn labels<M: Copy + 'static>(scene: &Scene, numbers: &[i64], vertex: fn(M) -> usize) -> Vec<Label> {
    let last = scene.game.turns().last().and_then(|turn| turn.mv.downcast_ref());
    let [chosen, last] = [scene.previewed(), last].map(|mv| mv.copied().map(vertex));
    scene.visible(numbers.iter().enumerate().map(|(vertex, number)| {
        let role = match number {
            ..0 => piece_role(chosen == Some(vertex), true, Role::Loss),
            _ if last == Some(vertex) => Role::Computer,
            _ => Role::Title,
        };
        (format!(" {number} "), role)
    }))
}

fn named((vertex, (text, role)): (usize, &Label)) -> Label {
    (format!("#{vertex}:{}", text.trim()), *role)
}

fn copies(times: u32) -> String {
    if times > 1 { format!("×{times}") } else { String::new() }
}

fn on_circle(
    scene: &Scene,
    height: usize,
    labels: &[Label],
    edges: impl Fn(&Ring) -> Picture,
) -> Option<Picture> {
    let widest = labels.iter().map(|(text, _)| text.len()).max()?;
    let ring = Ring::inside(scene, height, widest / 2 + 4, labels.len())?;
    let mut picture = edges(&ring);
    for (vertex, (text, role)) in labels.iter().enumerate() {
        ring.label(&mut picture, vertex, widest / 2 + 2, &format!("#{vertex}"), Role::Key);
        let (x, y) = ring.cell(vertex);
        picture.put_centred(x, y, text, *role);
    }
    Some(picture)
}

/// Each edge once, from its lower end, with the times that it counts from there.
fn edges(graph: &Graph) -> impl Iterator<Item = (usize, usize, u32)> {
    let edges_of = |from| graph.neighbours(from).map(move |(to, times)| (from, to, times));
    (0..graph.vertices()).flat_map(edges_of).filter(|&(from, to, _)| to > from)
}

fn with_chords(scene: &Scene, graph: &Graph, labels: &[Label]) -> Option<Picture> {
    let repeated = edges(graph).filter(|&(_, _, times)| times > 1);
    let repeated: Vec<String> =
        repeated.map(|(from, to, times)| format!("{from}-{to}{}", copies(times))).collect();
    let legend = match repeated.is_empty() {
        true => Vec::new(),
        false => wrap(&format!("repeated edges: {}", repeated.join(" ")), scene.line),
    };
    let picture = on_circle(scene, scene.height.checked_sub(legend.len())?, labels, |ring| {
        let mut picture = Picture::default();
        for (from, to, _) in edges(graph) {
            ring.chord(&mut picture, [from as u64, to as u64], Role::Border);
        }
        picture
    })?;
    Some(picture.above(0, &Picture::of_text(&legend.join("\n"), Role::Muted)))
}

/// The vertex from which the last one hangs, if any, where the graph can be drawn as diagrams are:
/// as a row, or as a row with its last vertex below. `None` for any other graph.
fn diagram_fork(graph: &Graph) -> Option<Option<usize>> {
    let last = graph.vertices() - 1;
    match edges(graph).filter(|&(from, to, _)| to > from + 1).collect::<Vec<_>>()[..] {
        [] => Some(None),
        [(from, to, 1)] if to == last && graph.neighbours(last).count() == 1 => Some(Some(from)),
        _ => None,
    }
}

fn diagram(graph: &Graph, fork: Option<usize>, labels: &[Label]) -> Option<Picture> {
    let length = graph.vertices() - usize::from(fork.is_some());
    let times = |from, to| graph.neighbours(from).find(|edge| edge.0 == to).map(|edge| edge.1);
    // Room for two digits and a sign, so that the board keeps still as the numbers change.
    let width = labels.iter().map(|(text, _)| text.len()).max()?.max(5);
    let (mut picture, mut x) = (Picture::default(), 0);
    for (vertex, (text, role)) in labels[..length].iter().enumerate() {
        let middle = x + width / 2;
        picture.put_centred(middle, 0, &format!("#{vertex}"), Role::Key);
        picture.put(x, 1, &format!("{text:^width$}"), *role);
        if fork == Some(vertex) {
            let (text, role) = &labels[length];
            picture.set(middle, 2, '│', Role::Border);
            picture.put(x, 3, &format!("{text:^width$}"), *role);
            picture.put_centred(middle, 4, &format!("#{length}"), Role::Key);
        }
        let edge = match (times(vertex, vertex + 1), times(vertex + 1, vertex)) {
            (Some(1), _) => "──".into(),
            (Some(forth), Some(back)) => {
                format!("─{}{}", copies(forth), if forth > back { '>' } else { '─' })
            }
            _ => "  ".into(),
        };
        if vertex + 1 < length {
            picture.put(x + width, 1, &edge, Role::Border);
        }
        x += width + edge.chars().count();
    }
    Some(picture)
}
