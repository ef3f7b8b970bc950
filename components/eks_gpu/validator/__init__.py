"""The code that runs in the cluster.

It is mounted from a ConfigMap into a stock Python image, under the name `validator`. So it stays one flat
package, uses the standard library alone, and imports its own modules relatively.
"""
