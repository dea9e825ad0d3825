/** Hadoop's SequenceFile, and the blocks between sync markers that RCFile has in common with it. */
package dev.skep.runtime.format.sequence;
