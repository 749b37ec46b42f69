/* The roll call, with time. The last seat cheats, and the others are honest and linked. cases.py sets:

   SEATS     how many
   FIRST     the phase at which the first table begins
   LATE      1: the first seat was away just before, and the second has signed Missing about it
   STRAYS    how many Regroups of its own making the cheat may sign
   WITHOUT   the rule that is removed, or NOTHING
   PROMISES  the promises that are checked */

#define NOTHING             0
#define ASKS_FIRST          1   /* a peer trades all lines with every link before it signs Missing */
#define ONLY_IF_PLAYED      2   /* a line has come only when the referee plays it; */
#define ONLY_IF_DUE         3   /* a Regroup, when it is the one due, and its history is held */
#define MISSING_TRAVELS     4   /* every Missing is kept and passed on, whoever signed it */
#define MISSING_KEEPS       5   /* and it counts whenever it arrives */
#define OUTLASTS_LATE_LINE  6   /* a certificate is not ended by the line that it is about */
#define OLDEST_SET_ASIDE    7   /* if no majority would remain, the oldest certificates are set aside */
#define ENDED_STILL_DUE     8   /* a Regroup is due beside another's, even if its certificate has ended */
#define NEEDS_CERTIFICATE   9   /* a Regroup with no certificate stops only its signer */
#define CERTIFICATE_FIRST   10  /* a certificate is in the journal before the Regroup that it causes */
#define NUMBER_RISES        11  /* the number rises when a certificate ends */
#define NO_OUTBIDDING       12  /* a Regroup above what the certificates allow does not count */
#define STILLBORN_IS_DUE    13  /* a Regroup is due when one that counts bars a successor's Confirming */
#define IN_TURN             14  /* whoever has signed the least signs first */
#define RULE(name)          (WITHOUT != name)

#define NONE_MISSED         1
#define NEVER_HELD          2
#define BOTH                3
#define CHECK(name)         ((PROMISES) & name)

/* The table counts as held for ever if the honest must wait for more timeouts, or sign more attempts, than this. */
#define WAITS               9
#define ATTEMPTS            9

#include "views.pml"
#include "due.pml"

/* The choices of one step. They are 0 between steps, so that they do not multiply the states. */
byte peer, other, choice, options;
byte strays, attempts;
bool over;

hidden byte none_missed, never_held, same;

inline promise_not_held(condition) {
  never_held = condition;
  over = over || !never_held;
  if :: CHECK(NEVER_HELD) -> assert(never_held) :: else fi
}

/* found: the attempt for the present table with this number and these survivors. It is made if it is new. */
inline find_aim(num, survivors) {
  found = aims + 1;
  for (tb : 1 .. aims) { found = (number[tb] == num && parent[tb] == table && by[tb] == survivors -> tb : found) };
  if
  :: found > aims -> aims++; number[found] = num; parent[found] = table; by[found] = survivors
  :: else
  fi
}

/* The peer signs all that it owes. Its own Regroups bind it, whether or not they count. */
inline react() {
  do
  :: reckon(peer); recall(peer, peer, table, due);
     if
     :: over || phase > last_phase(table) -> over = true; break
     :: else ->
        if
        :: due && (awaited & bit(peer)) && !number_used && !would_desert ->
           attempts = attempts + (due > latest); latest = (due > latest -> due : latest);
           promise_not_held(attempts <= ATTEMPTS && aims < AIMS && due <= number[table] + KEPT);
           if
           :: !over -> find_aim(due, survivors); sign_regroup(peer, peer, found, phase)
           :: else
           fi
        :: !due && (awaited & bit(peer)) && !bound -> sign_line(peer, peer, table, phase)
        :: else -> break
        fi
     fi
  od;
  skip
}

/* bits: not 0 if the teller holds a line that the hearer lacks, and would take. With `taking`, it takes them all. */
inline find_news(hearer, teller, taking) {
  if :: !RULE(MISSING_KEEPS) -> find_table(hearer) :: else fi;
  bits = 0;
  for (cell : 0 .. WIDTH - 1) {
    num = view[(teller) * WIDTH + cell] & ~view[hearer * WIDTH + cell]; ch = cell - CHARGES_AT;
    num = (ch >= 0 && !RULE(MISSING_TRAVELS) -> num & ~CHEAT : num);
    num = (ch >= 0 && !RULE(MISSING_KEEPS) && !is_open(ch) -> 0 : num);
    bits = bits | num;
    view[hearer * WIDTH + cell] = view[hearer * WIDTH + cell] | (taking -> num : 0)
  };
  skip
}

/* Time. A timeout is far longer than a line takes between honest peers, so it runs out only when all of them hold
   the same lines and have signed what they owe. The cheat can still act between one peer's timeout and another's. */
inline time_out() {
  d_step {
    same = true;
    for (vw : 0 .. HONEST - 1) { find_news(vw, (vw + 1) % HONEST, false); same = same && !bits };
    options = 0;
    if
    :: same || !RULE(ASKS_FIRST) ->
       reckon(peer); find_majority(ALL & ~CHEAT, table, phase);
       options = (electorate & bit(peer) -> awaited & ~bit(peer) : 0);
       /* Nobody is awaited; or the cheat has been missed by everyone, and that has changed nothing. */
       found = charges;
       for (ch : 0 .. charges - 1) { found = (is_about(ch, SEATS - 1) -> ch : found) };
       if
       :: same && outnumber ->
          k = found != charges && within(electorate & ~CHEAT, missing(peer, found));
          promise_not_held(awaited && !(awaited == CHEAT && k))
       :: else
       fi
    :: else
    fi
  };
  select (other : 0 .. SEATS - 1); skip;
  d_step {
    if
    :: options & bit(other) && !over ->
       reckon(peer);
       found = charges;
       for (ch : 0 .. charges - 1) { found = (is_about(ch, other) -> ch : found) };
       promise_not_held(found < WAITS + LATE);
       if :: !over -> sign_missing(peer, peer, found, other) :: else fi;
       none_missed = other == SEATS - 1;
       over = over || !none_missed;
       if :: CHECK(NONE_MISSED) -> assert(none_missed) :: else fi
    :: else
    fi
  }
}

/* The teller's latest Regroup may still be on its way, so that two Regroups cross. */
inline hear_from_another() {
  select (choice : 2 .. 2 * HONEST - 1); skip;
  d_step {
    other = (peer + choice / 2) % HONEST; found = 0;
    for (tb : 1 .. aims) {
      found = ((choice & 1) && (regrouped(other, tb) & bit(other)) && number[tb] > number[found] -> tb : found)
    };
    tb2 = regrouped(other, found); regrouped(other, found) = tb2 & ~bit(other);
    find_news(peer, other, true); news = bits != 0; regrouped(other, found) = tb2;
    if
    :: news && found ->
       printf("> {%d} hears all that {%d} holds but its attempt %d\n", bit(peer), bit(other), number[found])
    :: news && !found -> printf("> {%d} hears all that {%d} holds\n", bit(peer), bit(other))
    :: else
    fi
  }
}

/* The cheat gives one line to one peer. It signs nothing that would convict it, for that would stop the table. */
inline cheat() {
  if
  :: d_step {
       find_table(peer); recall(ANYONE, SEATS - 1, table, 0);
       if
       :: (speakers(table, phase) & CHEAT) && phase < may_play_to -> sign_line(peer, SEATS - 1, table, phase)
       :: else
       fi
     }
  :: charges > 0 -> select (choice : 0 .. charges - 1); skip;
     d_step { table = charge_table[choice]; sign_missing(peer, SEATS - 1, choice, charge_seat[choice]) }
  :: aims > 0 -> select (choice : 1 .. aims);
     select (other : FIRST * (parent[choice] == 0) .. last_phase(parent[choice])); skip;
     d_step { cheat_regroups(choice, other) }
  :: strays < STRAYS -> select (choice : 0 .. 5); skip;
     d_step {
       /* For this table or the one before; with the number due, the next, or one out of all reach. */
       reckon(peer); bits = (due -> due : number[table] + 1 + (table -> GAP : 0));
       phase = (choice & 1 -> cited[table * SEATS + SEATS - 1] : phase);
       table = (choice & 1 -> parent[table] : table);
       strays++; num = (choice < 4 -> bits + choice / 2 : FAR); find_aim(num, ALL); other = phase; choice = found;
       cheat_regroups(choice, other)
     }
  :: !RULE(ONLY_IF_PLAYED) ->
     d_step { printf("> {%d} sends a line that cannot be played\n", CHEAT); unplayable = CHEAT }
  fi
}

inline cheat_regroups(aim, p) {
  recall(ANYONE, SEATS - 1, parent[aim], number[aim]);
  bits = 0;
  for (vw : 0 .. HONEST - 1) { bits = bits | regrouped(vw, aim) };
  if
  :: (bits & CHEAT) && (regrouped(peer, aim) & CHEAT) == 0 && cited[aim * SEATS + HONEST] == p ->
     sign_regroup(peer, SEATS - 1, aim, p)
  :: (by[aim] & CHEAT) && !number_used && !would_desert && p >= played_to -> sign_regroup(peer, SEATS - 1, aim, p)
  :: else
  fi
}

/* With the journal in order a restart loses only what can be fetched again, so it is no step at all. */
inline restart() {
  printf("> {%d} restarts\n", bit(peer));
  for (ch : 0 .. charges - 1) { missing(peer, ch) = missing(peer, ch) & ~CHEAT };
  news = true
}

/* Wiping the state makes all the runs that end here one. */
inline end_run() {
  for (cell : 0 .. HONEST * WIDTH - 1) { view[cell] = 0 };
  for (cell : 0 .. AIMS) { number[cell] = 0; parent[cell] = 0; by[cell] = 0 };
  for (cell : 0 .. (AIMS + 1) * SEATS - 1) { cited[cell] = 0 };
  for (cell : 0 .. CHARGES - 1) {
    charge_table[cell] = 0; charge_phase[cell] = 0; charge_owed[cell] = 0; charge_seat[cell] = 0
  };
  aims = 0; charges = 0; strays = 0; attempts = 0; latest = 0
}

active proctype roll_call() {
  d_step {
    by[0] = ALL; table = 0; phase = FIRST; due = 0;
    printf("> {%d} cheats\n", CHEAT);
    if :: LATE -> sign_missing(1, 1, 0, 0) :: else fi;
    for (vw : 0 .. HONEST - 1) { if :: FIRST == MOVED_ON -> sign_line(vw, vw, 0, FIRST) :: else fi };
    news = false
  };
end:
  do
  :: atomic {
       !over ->
       select (peer : 0 .. HONEST - 1); skip;
       if
       :: time_out()
       :: hear_from_another()
       :: cheat()
       :: !RULE(CERTIFICATE_FIRST) -> d_step { restart() }
       fi;
       d_step {
         if :: news -> react() :: else fi;
         if :: over -> end_run() :: else fi;
         peer = 0; other = 0; choice = 0; options = 0; news = false
       }
     }
  od
}
