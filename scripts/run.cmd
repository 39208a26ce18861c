@echo off
rem Opens the tracker on Windows, setting up .venv first if need be.
call "%~dp0setup.cmd"
if %errorlevel% neq 0 exit /b 1
"%~dp0..\.venv\Scripts\tracker.exe" %*
exit /b %errorlevel%
