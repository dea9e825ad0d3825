package dev.skep.runtime.spark.version;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.internal.connector.SupportsPushDownCatalystFilters;
import scala.Enumeration;
import scala.collection.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * What Skep's expressions extend. They implement the methods whose parameters are Scala's sequences, which are other
 * types in Scala 2.12 than in 2.13. A result may be an immutable {@link Seq} in both.
 */
public final class Catalyst {
    private Catalyst() {}

    public abstract static class ScalarNode extends Expression implements Serializable {
        private static final long serialVersionUID = 1L;

        /** A copy of this node over other children. */
        protected abstract Expression withChildren(Seq<Expression> changed);

        @Override
        public final Expression withNewChildrenInternal(IndexedSeq<Expression> changed) {
            return withChildren(changed.toIndexedSeq());
        }

        /** Spark 4 asks this, where 3.5 looks for an interface that a node has either always or never. */
        public boolean nullIntolerant() {
            return false;
        }
    }

    public abstract static class GeneratorNode extends ScalarNode implements Generator {
        private static final long serialVersionUID = 1L;

        /** Scala's trait declares this to set its field, in an initializer that Java does not run. */
        @Override
        public void org$apache$spark$sql$catalyst$expressions$Generator$_setter_$nodePatterns_$eq(
                scala.collection.Seq<Enumeration.Value> patterns) {}
    }

    public abstract static class ImperativeNode<B> extends TypedImperativeAggregate<B> implements Serializable {
        private static final long serialVersionUID = 1L;

        /** A copy of this node over other children. */
        protected abstract Expression withChildren(Seq<Expression> changed);

        @Override
        public final Expression withNewChildrenInternal(IndexedSeq<Expression> changed) {
            return withChildren(changed.toIndexedSeq());
        }
    }

    public abstract static class DeclarativeNode extends DeclarativeAggregate {
        private static final long serialVersionUID = 1L;

        /** A copy of this node over other children. */
        protected abstract Expression withChildren(Seq<Expression> changed);

        @Override
        public final Expression withNewChildrenInternal(IndexedSeq<Expression> changed) {
            return withChildren(changed.toIndexedSeq());
        }
    }

    public interface FilteredScanBuilder extends SupportsPushDownCatalystFilters {
        /** Returns the filters that Spark must still apply. */
        List<Expression> accept(List<Expression> offered);

        @Override
        default Seq<Expression> pushFilters(scala.collection.Seq<Expression> offered) {
            return Scala.seq(accept(Scala.list(offered)));
        }
    }
}
