//! Room on the call stack. Work on diagrams recurses once for each level, so a model with very many
//! levels gets threads of its own, whose stacks are large enough.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::{Budget, Lease};

/// So many levels fit the stack of any thread.
const FEW_LEVELS: usize = 1024;
/// The most stack that a level takes. Unoptimised code has much larger frames.
const LEVEL_BYTES: usize = 2048;
/// What the work takes beside its recursion.
const OTHER_BYTES: usize = 1 << 20;

pub(super) struct Stack(Option<(ThreadPool, Lease)>);

impl Stack {
    /// `None` if the stacks do not fit the memory.
    pub fn new(levels: usize, budget: &Budget) -> Option<Self> {
        if levels <= FEW_LEVELS {
            return Some(Self(None));
        }
        let (threads, mut lease) = (rayon::current_num_threads(), budget.lease());
        lease.resize((threads * levels * LEVEL_BYTES) as u64, budget).ok()?;
        let pool = ThreadPoolBuilder::new().stack_size(levels * LEVEL_BYTES + OTHER_BYTES);
        Some(Self(Some((pool.num_threads(threads).build().ok()?, lease))))
    }

    pub fn is_deep(&self) -> bool {
        self.0.is_some()
    }

    pub fn run<T: Send>(&self, work: &mut (dyn FnMut() -> T + Send)) -> T {
        match &self.0 {
            None => work(),
            Some((pool, _)) => pool.install(work),
        }
    }
}
