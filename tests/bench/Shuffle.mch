/* A pack of ten cards is cut, or its top two are swapped. That gives every order, so there are
   10! = 3628800 states, each with a sequence of its own. */
MACHINE Shuffle
VARIABLES pack
INVARIANT pack : perm(1..10)
INITIALISATION pack := [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
OPERATIONS
  cut = pack := tail(pack) <- first(pack);
  swap = pack := pack <+ {1 |-> pack(2), 2 |-> pack(1)}
END
