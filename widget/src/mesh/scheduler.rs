//! Builds detail levels and edge lists in the background, on one thread for the whole program.
//!
//! The thread starts when there is work and ends when there is none. A mesh is queued at most
//! once for each build, and one that is dropped while it waits costs nothing. Where no thread can be
//! started, as in a browser, the frame that asks does the work.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError, Weak};

use super::builds::MeshBuild;
use super::{Mesh, MeshData};
use crate::basics::text::printable;

pub(crate) static SCHEDULER: Scheduler = Scheduler::new(MeshBuild::build);

pub(crate) struct Scheduler {
    queue: Mutex<Queue>,
    build: fn(MeshBuild, &MeshData),
}

struct Queue {
    jobs: VecDeque<(MeshBuild, Weak<MeshData>)>,
    has_worker: bool,
}

impl Scheduler {
    const fn new(build: fn(MeshBuild, &MeshData)) -> Self {
        Self { queue: Mutex::new(Queue { jobs: VecDeque::new(), has_worker: false }), build }
    }

    /// Sees that `build` gets built. Asking again does nothing.
    pub fn request(&'static self, build: MeshBuild, mesh: &Mesh) {
        if !build.status(mesh.data()).claim() {
            return;
        }
        let mut queue = self.queue();
        match build {
            // The picture waits for edges; detail levels only make it cheaper.
            MeshBuild::EdgeLists => queue.jobs.push_front((build, mesh.downgrade())),
            MeshBuild::DetailLevels => queue.jobs.push_back((build, mesh.downgrade())),
        }
        if !queue.has_worker {
            queue.has_worker = true;
            drop(queue);
            let thread = std::thread::Builder::new().name("viewport3d builder".into()).spawn(|| self.work());
            if thread.is_err() {
                self.work();
            }
        }
    }

    fn work(&self) {
        while let Some((build, mesh)) = self.next_job() {
            let Some(mesh) = mesh.upgrade() else { continue };
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (self.build)(build, &mesh))) {
                let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                fail(build, &mesh, text.unwrap_or("the builder panicked"));
            }
        }
    }

    /// The worker must end if there is none.
    fn next_job(&self) -> Option<(MeshBuild, Weak<MeshData>)> {
        let mut queue = self.queue();
        queue.has_worker = !queue.jobs.is_empty();
        queue.jobs.pop_front()
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn fail(build: MeshBuild, mesh: &MeshData, cause: &str) {
    let message = || format!("the {} of a mesh could not be built: {}", build.name(), printable(cause));
    build.status(mesh).failure.get_or_init(message);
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
        meshes.iter().chain(&meshes).for_each(|mesh| SCHEDULER.request(MeshBuild::DetailLevels, mesh));
        meshes.truncate(40);
        ALL_QUEUED.wait();
        wait_until_idle(&SCHEDULER);
        let builders = BUILDERS.lock().unwrap();
        assert_eq!(*builders, [builders[0]; 40]);
        assert_ne!(builders[0], std::thread::current().id());
    }

    #[test]
    fn a_panic_is_reported_and_later_jobs_are_still_built() {
        static SCHEDULER: Scheduler = Scheduler::new(|build, mesh| match build {
            MeshBuild::EdgeLists => panic!("edge {} is lost", mesh.geometry.triangles.len()),
            MeshBuild::DetailLevels => build.build(mesh),
        });
        let mesh = Mesh::plane(1.0, 1.0);
        SCHEDULER.request(MeshBuild::EdgeLists, &mesh);
        SCHEDULER.request(MeshBuild::DetailLevels, &mesh);
        wait_until_idle(&SCHEDULER);
        let failure = MeshBuild::EdgeLists.status(mesh.data()).failure.get();
        assert_eq!(failure.unwrap(), "the edge lists of a mesh could not be built: edge 2 is lost");
        assert!(mesh.data().levels.get().is_some());
    }
}
