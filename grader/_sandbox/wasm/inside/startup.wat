;; A Python extension, for the two things that Python cannot do for itself in WebAssembly.
(module
  (@dylink.0 (mem-info (memory 128 3) (table 1 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $data i32))
  (import "env" "__table_base" (global $functions i32))
  (import "env" "__stack_pointer" (global $stack (mut i32)))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (import "env" "malloc" (func $malloc (param i32) (result i32)))
  (import "env" "PyModuleDef_Init" (func $define (param i32) (result i32)))
  (import "env" "PyThreadState_Get" (func $thread (result i32)))
  (import "env" "_Py_InitializeRecursionLimits" (func $limit (param i32)))
  (import "env" "PyObject_CallNoArgs" (func $call (param i32) (result i32)))

  ;; Text at 0, 15, 17 and 25. A PyMethodDef and its end follow at 32, and the PyModuleDef at 64.
  (data (global.get $data) "PYTHONHASHSEED\000\00startup\00deep\00")
  (elem (global.get $functions) $deep)
  (func $at (param i32) (result i32) (i32.add (global.get $data) (local.get 0)))

  ;; This runs before Python starts. With another seed, two images would count differently.
  (func (export "__wasm_call_ctors")
    (drop (call $setenv (call $at (i32.const 0)) (call $at (i32.const 15)) (i32.const 1))))

  ;; deep(work) calls `work`, which must never return, on a stack of 96 MB. Python limits recursion
  ;; through C to 1 MB below where it is asked to, so it is asked near the bottom.
  (func $deep (param $module i32) (param $work i32) (result i32) (local $bottom i32)
    (local.set $bottom (call $malloc (i32.const 0x6000000)))
    (global.set $stack (i32.add (local.get $bottom) (i32.const 0x200000)))
    (call $limit (call $thread))
    (global.set $stack (i32.add (local.get $bottom) (i32.const 0x6000000)))
    (call $call (local.get $work)))

  (func (export "PyInit_startup") (result i32)
    (i32.store (call $at (i32.const 32)) (call $at (i32.const 25)))  ;; ml_name
    (i32.store (call $at (i32.const 36)) (global.get $functions))    ;; ml_meth
    (i32.store (call $at (i32.const 40)) (i32.const 8))              ;; METH_O
    (i32.store (call $at (i32.const 64)) (i32.const 0x70000000))     ;; Never freed.
    (i32.store (call $at (i32.const 84)) (call $at (i32.const 17)))  ;; m_name
    (i32.store (call $at (i32.const 96)) (call $at (i32.const 32)))  ;; m_methods
    (call $define (call $at (i32.const 64)))))
