/** Tencent CLS configs. Each processor is one file, listed in {@code ClsDialect.TYPES}. */
package dev.logledger.pipeline.cls;
