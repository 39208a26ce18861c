@echo off
rem Runs the tests on Windows, setting up .venv first if need be. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
call scripts\setup.cmd dev
if %errorlevel% neq 0 exit /b 1
set arguments=%*
if "%~1"=="" set arguments=-q -n auto
.venv\Scripts\python.exe -m pytest %arguments%
exit /b %errorlevel%
