/** Guesses how much each part of a plan reads and gives. A guess chooses among plans that all give the same answer. */
package dev.skep.lowering.cost;
