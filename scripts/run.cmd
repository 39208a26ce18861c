@echo off
rem Opens the tracker on Windows, setting up .venv first if need be.
py -3 "%~dp0prepare.py" || exit /b 1
"%~dp0..\.venv\Scripts\tracker.exe" %*
