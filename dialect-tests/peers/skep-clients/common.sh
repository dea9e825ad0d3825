# Sourced by the launchers that reach Skep by another way than its command line.
. "$here/common.sh"

order_jars() { cat; }
prepare "$here/spark-4"
built=$here/../../launcher/target
export SPARK_LOCAL_IP=127.0.0.1 LC_ALL=C.UTF-8
jvm+=(-Dspark.master='local[*]' -Dspark.ui.enabled=false -Dspark.driver.host=127.0.0.1
  -Dspark.sql.shuffle.partitions=$((2 * $(nproc))))
