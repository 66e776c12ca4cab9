/** What every action goes through: waiting for its target, sending once, reading back, and labelling. */
package dev.orchestrator.action;
