//! Builds detail levels and edge lists in the background, on one thread for the whole program.
//!
//! The thread starts when there is work and ends when there is none. A mesh is queued at most
//! once for each product, and one that is dropped while it waits costs nothing.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError, Weak};

use crate::model::mesh::{Mesh, MeshData};
use crate::model::product::Product;
use crate::text::printable;

pub(crate) static SCHEDULER: Scheduler = Scheduler::new(Product::build);

pub(crate) struct Scheduler {
    queue: Mutex<Queue>,
    build: fn(Product, &MeshData),
}

struct Queue {
    jobs: VecDeque<(Product, Weak<MeshData>)>,
    has_worker: bool,
}

impl Scheduler {
    const fn new(build: fn(Product, &MeshData)) -> Self {
        Self { queue: Mutex::new(Queue { jobs: VecDeque::new(), has_worker: false }), build }
    }

    /// Sees that `product` gets built. Asking again does nothing.
    pub fn request(&'static self, product: Product, mesh: &Mesh) {
        if !product.status(mesh.data()).claim() {
            return;
        }
        let mut queue = self.queue();
        match product {
            // The picture waits for edges; detail levels only make it cheaper.
            Product::EdgeLists => queue.jobs.push_front((product, mesh.downgrade())),
            Product::DetailLevels => queue.jobs.push_back((product, mesh.downgrade())),
        }
        if !queue.has_worker {
            match std::thread::Builder::new().name("viewport3d builder".into()).spawn(|| self.work()) {
                Ok(_) => queue.has_worker = true,
                Err(error) => {
                    queue.jobs.clear();
                    fail(product, mesh.data(), &format!("no thread could be started: {error}"));
                }
            }
        }
    }

    fn work(&self) {
        while let Some((product, mesh)) = self.next_job() {
            let Some(mesh) = mesh.upgrade() else { continue };
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (self.build)(product, &mesh))) {
                let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                fail(product, &mesh, text.unwrap_or("the builder panicked"));
            }
        }
    }

    /// The worker must end if there is none.
    fn next_job(&self) -> Option<(Product, Weak<MeshData>)> {
        let mut queue = self.queue();
        queue.has_worker = !queue.jobs.is_empty();
        queue.jobs.pop_front()
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn fail(product: Product, mesh: &MeshData, cause: &str) {
    let message = || format!("the {} of a mesh could not be built: {}", product.name(), printable(cause));
    product.status(mesh).failure.get_or_init(message);
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread::ThreadId;

    use super::*;

    fn wait_until_idle(scheduler: &Scheduler) {
        while scheduler.queue().has_worker {
            std::thread::yield_now();
        }
    }

    #[test]
    fn one_thread_builds_each_living_mesh_once() {
        static ALL_QUEUED: Barrier = Barrier::new(2);
        static BUILDERS: Mutex<Vec<ThreadId>> = Mutex::new(Vec::new());
        static SCHEDULER: Scheduler = Scheduler::new(|_, _| {
            if BUILDERS.lock().unwrap().is_empty() {
                ALL_QUEUED.wait();
            }
            BUILDERS.lock().unwrap().push(std::thread::current().id());
        });
        let mut meshes: Vec<Mesh> = (0..50).map(|_| Mesh::plane(1.0, 1.0)).collect();
        meshes.iter().chain(&meshes).for_each(|mesh| SCHEDULER.request(Product::DetailLevels, mesh));
        meshes.truncate(40);
        ALL_QUEUED.wait();
        wait_until_idle(&SCHEDULER);
        let builders = BUILDERS.lock().unwrap();
        assert_eq!(*builders, [builders[0]; 40]);
        assert_ne!(builders[0], std::thread::current().id());
    }

    #[test]
    fn a_panic_is_reported_and_later_jobs_are_still_built() {
        static SCHEDULER: Scheduler = Scheduler::new(|product, mesh| match product {
            Product::EdgeLists => panic!("edge {} is lost", mesh.geometry.triangles.len()),
            Product::DetailLevels => product.build(mesh),
        });
        let mesh = Mesh::plane(1.0, 1.0);
        SCHEDULER.request(Product::EdgeLists, &mesh);
        SCHEDULER.request(Product::DetailLevels, &mesh);
        wait_until_idle(&SCHEDULER);
        let failure = Product::EdgeLists.status(mesh.data()).failure.get();
        assert_eq!(failure.unwrap(), "the edge lists of a mesh could not be built: edge 2 is lost");
        assert!(mesh.data().levels.get().is_some());
    }
}
