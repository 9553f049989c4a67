@echo off
rem Runs logledger on Windows. This launcher is untested. LOGLEDGER_OPTS holds further options for Java.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" "@%~dp0java-options" %LOGLEDGER_OPTS% -jar "%~dp0..\logledger.jar" %*
exit /b %ERRORLEVEL%
