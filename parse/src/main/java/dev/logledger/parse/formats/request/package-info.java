/** The access logs of web servers, proxies and clouds. */
package dev.logledger.parse.formats.request;
