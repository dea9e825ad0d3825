/** RCFile, whose cells are delimited text or Hive's binary values. */
package dev.skep.runtime.format.rcfile;
