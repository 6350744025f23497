/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Walks NumPy's broadcast arrays through the library's strided calls, without the GIL.
 * _apply.py checks the arguments and makes the outputs. */
#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#include <Python.h>
#include <numpy/arrayobject.h>
#include <stable-cl/stable.h>

#include <stdbool.h>
#include <time.h>

enum { EVAL, GRAD, CF, SAMPLE }; /* as in _apply.py */
enum { JOB_ARGUMENTS = 7 };
enum { MOST_ARRAYS = 11 }; /* a law, x, and a gradient */

/* Work goes in pieces, so that Ctrl-C is seen. The first takes a tenth of a second at the slowest,
 * and they grow while they are quick, which spares the start of threads and of kernels. */
enum { FIRST_PIECE = 1 << 16, LAST_PIECE = 1 << 26, GROWTH = 4 };
static const double PATIENCE = 0.05; /* seconds */

typedef struct {
    int call, fn, form;
    bool strict; /* whether an invalid law is an error, or gives NaN */
    stable_ctx *ctx;
    uint64_t seed, offset;
} job;

/* Reads (call, fn, ctx, form, strict, seed, offset), after which come the operands. */
static bool read_job(PyObject *const *args, Py_ssize_t given, job *j)
{
    if (given < JOB_ARGUMENTS + 5) {
        PyErr_SetString(PyExc_TypeError, "too few arguments");
        return false;
    }
    j->call = (int)PyLong_AsLong(args[0]);
    j->fn = (int)PyLong_AsLong(args[1]);
    j->ctx = PyLong_AsVoidPtr(args[2]);
    j->form = (int)PyLong_AsLong(args[3]);
    j->strict = args[4] == Py_True;
    j->seed = PyLong_AsUnsignedLongLongMask(args[5]);
    j->offset = PyLong_AsUnsignedLongLongMask(args[6]);
    return !PyErr_Occurred();
}

static void raise_status(stable_status status)
{
    PyObject *module = PyImport_ImportModule("stable_cl._calls");
    if (module)
        Py_XDECREF(PyObject_CallMethod(module, "check", "i", (int)status));
    Py_XDECREF(module);
}

/* The arrays are the four parameters, x if the call has one, and the outputs. */
static stable_status run(job *j, size_t n, const stable_array *a)
{
    const stable_laws laws = {a[0], a[1], a[2], a[3], j->form, 0};
    const stable_status status = j->strict ? stable_laws_check(n, &laws) : STABLE_OK;
    if (status != STABLE_OK)
        return status;
    switch (j->call) {
    case EVAL:
        return stable_eval_strided(j->ctx, (stable_fn)j->fn, n, &laws, &a[4], &a[5]);
    case GRAD:
        return stable_grad_strided(j->ctx, (stable_fn)j->fn, n, &laws, &a[4], &a[5]);
    case CF:
        return stable_cf_strided(j->ctx, n, &laws, &a[4], &a[5]);
    default:
        j->offset += n;
        return stable_sample_strided(j->ctx, j->seed, j->offset - n, n, &laws, &a[4]);
    }
}

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

typedef struct {
    PyThreadState *thread;
    npy_intp piece, unchecked; /* points: the most in a call, and those since the last look */
    double looked;             /* when, for signals */
} pace;

/* Counts n more points. Returns false, with the exception set, if a signal's handler raised one. */
static bool may_go_on(pace *p, npy_intp n)
{
    p->unchecked += n;
    if (p->unchecked < p->piece)
        return true;
    p->unchecked = 0;
    if (now() - p->looked < PATIENCE) {
        p->piece *= p->piece < LAST_PIECE ? GROWTH : 1;
        return true;
    }
    PyEval_RestoreThread(p->thread);
    const bool quiet = PyErr_CheckSignals() == 0;
    p->thread = PyEval_SaveThread();
    p->looked = now();
    return quiet;
}

/* Runs the job over a non-empty iterator. A failure sets an exception. */
static void walk(job *j, NpyIter *iter)
{
    NpyIter_IterNextFunc *next = NpyIter_GetIterNext(iter, NULL);
    if (!next)
        return;
    const int count = NpyIter_GetNOp(iter);
    PyArray_Descr **types = NpyIter_GetDescrArray(iter);
    char **data = NpyIter_GetDataPtrArray(iter);
    const npy_intp *strides = NpyIter_GetInnerStrideArray(iter);
    const npy_intp *size = NpyIter_GetInnerLoopSizePtr(iter);

    stable_status status = STABLE_OK;
    bool going = true;
    pace p = {PyEval_SaveThread(), FIRST_PIECE, 0, now()};
    do {
        for (npy_intp done = 0, n; going && done < *size; done += n) {
            n = *size - done < p.piece ? *size - done : p.piece;
            stable_array arrays[MOST_ARRAYS] = {0};
            for (int k = 0; k < count; k++)
                arrays[k] = (stable_array){data[k] + done * strides[k], strides[k],
                                           types[k]->type_num == NPY_FLOAT, 0};
            status = run(j, (size_t)n, arrays);
            going = status == STABLE_OK && may_go_on(&p, n);
        }
    } while (going && next(iter));
    PyEval_RestoreThread(p.thread);
    if (status != STABLE_OK)
        raise_status(status);
}

/* Returns an iterator that gives floats as they are, and all else as doubles. */
static NpyIter *iterate(const job *j, int inputs, int count, PyArrayObject **arrays)
{
    PyArray_Descr *types[MOST_ARRAYS];
    npy_uint32 flags[MOST_ARRAYS];
    for (int k = 0; k < count; k++) {
        types[k] =
            PyArray_DescrFromType(PyArray_TYPE(arrays[k]) == NPY_FLOAT ? NPY_FLOAT : NPY_DOUBLE);
        flags[k] = NPY_ITER_OVERLAP_ASSUME_ELEMENTWISE |
                   (k < inputs ? NPY_ITER_READONLY : NPY_ITER_WRITEONLY | NPY_ITER_NO_BROADCAST);
    }
    /* A sample's place in the stream is its place in the array, whatever the layout. */
    NpyIter *iter =
        NpyIter_AdvancedNew(count, arrays,
                            NPY_ITER_EXTERNAL_LOOP | NPY_ITER_BUFFERED | NPY_ITER_GROWINNER |
                                NPY_ITER_ZEROSIZE_OK | NPY_ITER_COPY_IF_OVERLAP,
                            j->call == SAMPLE ? NPY_CORDER : NPY_KEEPORDER, NPY_SAME_KIND_CASTING,
                            flags, types, -1, NULL, NULL, FIRST_PIECE);
    for (int k = 0; k < count; k++)
        Py_DECREF(types[k]);
    return iter;
}

static PyObject *over_arrays(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t given)
{
    job j;
    if (!read_job(args, given, &j))
        return NULL;
    const int inputs = j.call == SAMPLE ? 4 : 5;
    const int count = inputs + (j.call == GRAD ? 6 : j.call == CF ? 2 : 1);
    if (given != JOB_ARGUMENTS + count)
        return PyErr_Format(PyExc_TypeError, "this call has %d operands", count);
    PyArrayObject *arrays[MOST_ARRAYS];
    int made = 0;
    while (made < count &&
           (arrays[made] = (PyArrayObject *)PyArray_FROM_O(args[JOB_ARGUMENTS + made])))
        made++;
    NpyIter *iter = made == count ? iterate(&j, inputs, count, arrays) : NULL;
    if (iter) {
        if (NpyIter_GetIterSize(iter) > 0)
            walk(&j, iter);
        NpyIter_Deallocate(iter);
    }
    while (made > 0)
        Py_DECREF(arrays[--made]);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static bool read_number(PyObject *object, double *value)
{
    if (!PyFloat_Check(object) && !PyLong_Check(object))
        return false;
    *value = PyFloat_AsDouble(object);
    return true;
}

static bool is_short_and_plain(PyObject *object)
{
    PyArrayObject *array = (PyArrayObject *)object;
    return PyArray_CheckExact(object) && PyArray_ISCARRAY_RO(array) &&
           (PyArray_TYPE(array) == NPY_DOUBLE || PyArray_TYPE(array) == NPY_FLOAT) &&
           PyArray_SIZE(array) <= FIRST_PIECE;
}

static stable_array elements_of(PyObject *object)
{
    PyArrayObject *array = (PyArrayObject *)object;
    return (stable_array){PyArray_DATA(array), PyArray_ITEMSIZE(array),
                          PyArray_TYPE(array) == NPY_FLOAT, 0};
}

/* Whether `out` can take the results for the array x as they are. */
static bool suits(PyObject *out, PyObject *x)
{
    PyArrayObject *a = (PyArrayObject *)out, *b = (PyArrayObject *)x;
    if (!is_short_and_plain(out) || !PyArray_ISWRITEABLE(a) || !PyArray_SAMESHAPE(a, b))
        return false;
    const uintptr_t to = (uintptr_t)PyArray_DATA(a), from = (uintptr_t)PyArray_DATA(b);
    return out == x || to + (size_t)PyArray_NBYTES(a) <= from ||
           from + (size_t)PyArray_NBYTES(b) <= to;
}

/* The usual short call, in which to convert and iterate would take longer than to compute: values
 * or samples under a law of Python's numbers. They go to `out` if it is given, and else take the
 * shape and type of x. For any other call it returns None. */
static PyObject *quickly(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t given)
{
    job j;
    if (!read_job(args, given, &j))
        return NULL;
    double numbers[5];
    stable_array arrays[MOST_ARRAYS] = {0};
    int read = 0;
    for (; read < 5 && read_number(args[JOB_ARGUMENTS + read], &numbers[read]); read++)
        arrays[read].data = &numbers[read];
    if (PyErr_Occurred())
        return NULL;
    PyObject *x = args[JOB_ARGUMENTS + 4];
    PyObject *out = given > JOB_ARGUMENTS + 5 ? args[JOB_ARGUMENTS + 5] : Py_None, *y;
    if (read == 5 && out == Py_None) {
        y = PyArray_SimpleNew(0, NULL, NPY_DOUBLE);
    } else if (read == 4 && is_short_and_plain(x) && (out == Py_None || suits(out, x))) {
        arrays[4] = elements_of(x);
        y = out == Py_None ? PyArray_NewLikeArray((PyArrayObject *)x, NPY_CORDER, NULL, 0)
                           : Py_NewRef(out);
    } else {
        Py_RETURN_NONE;
    }
    if (!y)
        return NULL;
    arrays[j.call == SAMPLE ? 4 : 5] = elements_of(y);
    const size_t n = (size_t)PyArray_SIZE((PyArrayObject *)y);
    PyThreadState *thread = n > 1 ? PyEval_SaveThread() : NULL;
    const stable_status status = run(&j, n, arrays);
    if (thread)
        PyEval_RestoreThread(thread);
    if (status == STABLE_OK)
        return y == out ? y : PyArray_Return((PyArrayObject *)y);
    Py_DECREF(y);
    raise_status(status);
    return NULL;
}

PyMODINIT_FUNC PyInit__loops(void)
{
    static PyMethodDef methods[] = {
        {"over_arrays", (PyCFunction)(void (*)(void))over_arrays, METH_FASTCALL, NULL},
        {"quickly", (PyCFunction)(void (*)(void))quickly, METH_FASTCALL, NULL},
        {NULL, NULL, 0, NULL}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "stable_cl._loops", .m_size = -1,
                                 .m_methods = methods};
    import_array();
    return PyModule_Create(&module);
}
