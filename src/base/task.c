#include "refdesk/base/task.h"

struct Task {
    TaskPlan plan;
    GThread *thread;
    Stop cancelled;
    Stop done;
    _Atomic(char *) report;
};

void waker_wake(const Waker *waker)
{
    if (waker->wake)
        waker->wake(waker->data);
}

static void *run(void *data)
{
    Task *task = data;
    task->plan.work(task, task->plan.data);
    stop_raise(&task->done);
    waker_wake(&task->plan.waker);
    return nullptr;
}

Task *task_start(const TaskPlan *plan)
{
    Task *task = g_new0(Task, 1);
    task->plan = *plan;
    stop_init(&task->cancelled);
    stop_init(&task->done);
    task->thread = thread_start(run, task, plan->yield);
    if (!task->thread)
        run(task);
    return task;
}

void task_free(Task *task)
{
    if (!task)
        return;
    task_cancel(task);
    g_clear_pointer(&task->thread, g_thread_join);
    if (task->plan.free_data)
        task->plan.free_data(task->plan.data);
    stop_clear(&task->cancelled);
    stop_clear(&task->done);
    g_free(task_take_report(task));
    g_free(task);
}

void *task_data(const Task *task)
{
    return task->plan.data;
}

bool task_is_done(Task *task, int wait_milliseconds)
{
    if (wait_milliseconds)
        stop_await(&task->done, -1, wait_milliseconds);
    return stop_is_raised(&task->done);
}

void task_cancel(Task *task)
{
    stop_raise(&task->cancelled);
}

const Stop *task_stop(const Task *task)
{
    return &task->cancelled;
}

void task_report(Task *task, const char *message)
{
    g_free(atomic_exchange(&task->report, g_strdup(message)));
    waker_wake(&task->plan.waker);
}

char *task_take_report(Task *task)
{
    return atomic_exchange(&task->report, nullptr);
}
