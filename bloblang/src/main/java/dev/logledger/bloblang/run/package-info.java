/** What a mapping compiles to, and the state that it runs in. */
package dev.logledger.bloblang.run;
