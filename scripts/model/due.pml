/* What a peer makes of the lines that it holds: its table and phase, the Regroup that is due, and whom it awaits. */

#define OPEN    1
#define PASSED  2
#define ENDED   3
#define KEPT    256 /* no Regroup further above its table is kept */
#define GAP     64  /* numbers that a successor leaves unused */

hidden short furthest[AIMS + 1], formed[AIMS + 1], at[AIMS + 1], weight[CHARGES], carried[CHARGES], least[SEATS];
hidden short outnumber, electorate, survivors, awaited, stillborn, base, top, own, since;
hidden short walked, next, newest, u, q, who, k;

/* outnumber: whether the seats are a majority of each quorum of that phase. electorate: who is in any. */
inline find_majority(seats, where, p) {
  outnumber = true; electorate = 0; u = where; q = p;
  do
  :: outnumber = outnumber && 2 * size((seats) & by[u]) > size(by[u]); electorate = electorate | by[u];
     if :: unconfirmed(u, q) -> q = at[u]; u = parent[u] :: else -> break fi
  od;
  skip
}

/* q: whether play had moved on by that phase. */
inline find_progress(where, p) {
  u = where; q = p;
  do :: u != 0 -> q = at[u]; u = parent[u] :: else -> break od;
  q = q >= MOVED_ON
}

/* The peer follows the highest attempt that all its survivors have signed, and whose history it holds. */
inline find_table(me) {
  table = 0;
  for (tb : 0 .. aims) {
    furthest[tb] = (tb == 0 -> FIRST : 0);
    do
    :: furthest[tb] <= last_phase(tb) && spoke(me, tb, furthest[tb]) == speakers(tb, furthest[tb]) -> furthest[tb]++
    :: else -> break
    od;
    at[tb] = 0;
    for (who : 0 .. SEATS - 1) { at[tb] = (cited[tb * SEATS + who] > at[tb] -> cited[tb * SEATS + who] : at[tb]) };
    formed[tb] = tb == 0 || (regrouped(me, tb) == by[tb] && formed[parent[tb]] && at[tb] <= furthest[parent[tb]]);
    table = (formed[tb] && number[tb] > number[table] -> tb : table)
  };
  phase = furthest[table]
}

/* weight: 0 for each charge that is no certificate in this view. */
inline weigh(me) {
  find_progress(table, phase); k = q;
  for (ch : 0 .. charges - 1) {
    find_majority(missing(me, ch), charge_table[ch], charge_phase[ch]);
    find_progress(charge_table[ch], charge_phase[ch]);
    weight[ch] = (q != k -> ENDED : (is_open(ch) -> OPEN : PASSED));
    if
    :: !RULE(OUTLASTS_LATE_LINE) ->
       weight[ch] = (weight[ch] == PASSED -> ENDED : weight[ch]);
       for (tb : 1 .. aims) {
         u = number[tb] == charge_owed[ch] && (regrouped(me, tb) & bit(charge_seat[ch]));
         weight[ch] = (u -> ENDED : weight[ch])
       }
    :: else
    fi;
    u = formed[charge_table[ch]] && charge_phase[ch] <= furthest[charge_table[ch]];
    weight[ch] = (outnumber && u -> weight[ch] : 0);
    carried[ch] = false
  };
  skip
}

/* own: how many certificates are in play at the table `walked`. due: their weight. */
inline put_in_play(me) {
  since = MOVED_ON + 1; own = 0; due = 0;
  for (ch : 0 .. charges - 1) {
    k = weight[ch] == OPEN;
    for (tb : 1 .. aims) {
      for (who : 0 .. SEATS - 1) {
        u = parent[tb] == walked && (regrouped(me, tb) & electorate & bit(who));
        k = k || (u && cited[tb * SEATS + who] == charge_phase[ch])
      }
    };
    k = k && weight[ch] && charge_table[ch] == walked && (RULE(ENDED_STILL_DUE) || weight[ch] != ENDED);
    since = (k && charge_phase[ch] < since -> charge_phase[ch] : since)
  };
  for (ch : 0 .. charges - 1) {
    k = weight[ch] && charge_table[ch] == walked && charge_phase[ch] >= since;
    carried[ch] = k || (carried[ch] && stillborn);
    own = own + k; due = due + (k -> (RULE(NUMBER_RISES) -> weight[ch] : 1) : 0)
  };
  skip
}

/* Go through the attempts that have been fully signed, in order, up to the present table's. */
inline find_number(me) {
  walked = 0; top = 0;
  do
  :: stillborn = false;
     for (tb : 1 .. aims) {
       k = number[parent[tb]] < number[walked] && number[walked] < number[tb];
       k = k && (number[tb] <= top || !RULE(NO_OUTBIDDING));
       stillborn = stillborn || (k && (regrouped(me, tb) & by[walked]) && RULE(STILLBORN_IS_DUE))
     };
     base = (stillborn -> top + GAP : (walked -> number[walked] + GAP : 0));
     put_in_play(me);
     top = base + ENDED * own;
     if :: walked == table -> break :: else fi;
     next = table;
     for (tb : 1 .. aims) {
       next = (regrouped(me, tb) == by[tb] && number[tb] > number[walked] && number[tb] < number[next] -> tb : next)
     };
     walked = next
  od;
  due = (stillborn || own -> base + due : 0)
}

#define age(ch) (((number[charge_table[ch]] * 4 + charge_phase[ch]) * 4096 + charge_owed[ch]) * 4 + charge_seat[ch])

inline find_survivors() {
  survivors = electorate;
  do
  :: newest = CHARGES;
     for (ch : 0 .. charges - 1) {
       newest = (carried[ch] && weight[ch] != ENDED && (newest == CHARGES || age(ch) > age(newest)) -> ch : newest)
     };
     if :: newest == CHARGES -> break :: else fi;
     carried[newest] = false; k = survivors & ~bit(charge_seat[newest]);
     find_majority(k, table, phase);
     if
     :: outnumber -> survivors = k
     :: else -> survivors = (RULE(OLDEST_SET_ASIDE) -> survivors : 0); break
     fi
  od;
  skip
}

inline find_awaited(me) {
  awaited = survivors; k = FAR;
  for (who : 0 .. SEATS - 1) {
    least[who] = 0;
    for (tb : 1 .. aims) {
      if
      :: regrouped(me, tb) & bit(who) ->
         q = parent[tb] == table && cited[tb * SEATS + who] <= phase;
         q = q && ((number[tb] == due && by[tb] == survivors) || (!RULE(ONLY_IF_DUE) && who == HONEST));
         awaited = (q -> awaited & ~bit(who) : awaited);
         q = number[table] < number[tb] && number[tb] <= due;
         least[who] = (q && number[tb] > least[who] -> number[tb] : least[who])
      :: else
      fi
    };
    k = ((awaited & bit(who)) && least[who] < k -> least[who] : k)
  };
  for (who : 0 .. SEATS - 1) { awaited = (least[who] > k && RULE(IN_TURN) -> awaited & ~bit(who) : awaited) };
  skip
}

inline reckon(me) {
  find_table(me); weigh(me); find_majority(0, table, phase); find_number(me);
  if
  :: due -> find_survivors(); find_awaited(me)
  :: !due && phase <= last_phase(table) ->
     awaited = speakers(table, phase) & ~spoke(me, table, phase) & ~unplayable;
     for (tb : 1 .. aims) {
       awaited = (!RULE(NEEDS_CERTIFICATE) && parent[tb] == table && regrouped(me, tb) -> 0 : awaited)
     }
  :: else
  fi;
  skip
}
