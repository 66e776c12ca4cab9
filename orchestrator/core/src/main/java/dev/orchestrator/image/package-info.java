/** Screenshots: their coordinates, scaling, marks and encoding. Nothing here starts a graphics toolkit. */
package dev.orchestrator.image;
